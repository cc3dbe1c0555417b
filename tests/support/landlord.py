"""A 斗地主 deal that seat 0 can win without anyone else playing."""

from cardgames_tui.rules.cards import write_cards
from tests.support.positions import after, game, stacked, take

STRONG = ("3456789TJQKA 2222 B", "333444555666777 88", "8999TTTJJJQQQKKKA")
ALL_OUT = "play: 3456789TJQKA, pass, pass, play: 2222, pass, pass, play: BR, pass, pass, play: AA"


def doudizhu(rules="", **options):
    return stacked(f"doudizhu {rules}", *STRONG, then="R A A", **options)


def laizi(*hands, table="laizi wild=7"):
    """Seat 0 is the landlord and leads. The hands are made up with low cards that aren't wild."""
    pack = list(game(table).pack)
    named = [take(pack, hand) for hand in (*hands, "", "", "")[:3]]
    pack.sort(key=lambda card: card.rank == "7")
    full = [
        cards + [pack.pop(0) for _ in range(size - len(cards))]
        for cards, size in zip(named, (20, 17, 17), strict=True)
    ]
    dealt = [write_cards(cards[:17]) for cards in full]
    return after(stacked(table, *dealt, then=write_cards(full[0][17:])), "bid 3")
