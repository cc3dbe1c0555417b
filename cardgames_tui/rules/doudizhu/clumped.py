"""不洗牌: a pack that is hardly shuffled, so that the hands are full of bombs."""

from cardgames_tui.rules.cards import PACK_WITH_JOKERS, RANKS, Cards
from cardgames_tui.rules.shuffle import Shuffler

STRIDE = 4  # only every fourth place is shuffled


def clumped_pack(shuffler: Shuffler, seats: int, hand_size: int) -> Cards:
    """In the order that gives each seat one block of the pack when it is dealt a card at a time."""
    ranks = shuffler.shuffled(RANKS)
    pack = sorted(PACK_WITH_JOKERS, key=lambda card: ranks.index(card.rank))
    for place in range(len(pack) - 1, 0, -STRIDE):
        other = shuffler.below(place + 1)
        pack[place], pack[other] = pack[other], pack[place]
    dealt = seats * hand_size
    blocks = shuffler.shuffled(pack[top : top + hand_size] for top in range(0, dealt, hand_size))
    return (*(card for turn in zip(*blocks, strict=True) for card in turn), *pack[dealt:])
