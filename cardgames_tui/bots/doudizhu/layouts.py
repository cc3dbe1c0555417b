"""The ways in which the cards that a seat can't see may be shared between the other two."""

from collections.abc import Iterator

from cardgames_tui.bots.doudizhu.position import Position, size
from cardgames_tui.rules.doudizhu import plays

BOMB_SIZES = (2, 4)


def _hands_within(cards: int, count: int) -> list[int]:
    """Every different hand of `count` of these cards."""
    partial = [(0, 0)]
    for one, held in zip(plays.ONE.values(), plays.counts(cards), strict=True):
        if held:
            partial = [
                (hand + taken * one, so_far + taken)
                for hand, so_far in partial
                for taken in range(min(held, count - so_far) + 1)
            ]
    return [hand for hand, so_far in partial if so_far == count]


def _unplayed_kitty(position: Position) -> int:
    """What the landlord must still hold of the kitty."""
    kitty, spent = plays.counts(position.kitty), plays.counts(sum(position.history[::3]))
    ranks = zip(plays.ONE.values(), kitty, spent, strict=True)
    return sum(one * max(taken - played, 0) for one, taken, played in ranks)


def layouts_of(position: Position) -> Iterator[dict[int, int]]:
    """Each way that the two other hands may be, by role."""
    first, second = (role for role in range(3) if role != position.role)
    known = (position.shown or _unplayed_kitty(position)) if first == 0 else 0
    missing = position.left[first] - size(known)
    for rest in _hands_within(position.unseen - known, missing):
        yield {first: known + rest, second: position.unseen - known - rest}


class Layouts:
    """Every layout of the unseen cards. A set of them is an integer with a bit for each."""

    def __init__(self, position: Position) -> None:
        self._deals = list(layouts_of(position))
        self._holding: dict[tuple[int, int], int] = {}
        self.all = (1 << len(self._deals)) - 1

    def holding(self, role: int, cards: int) -> int:
        """The layouts in which that seat has all of these cards."""
        if (role, cards) not in self._holding:
            self._holding[role, cards] = self._find(role, cards)
        return self._holding[role, cards]

    def _find(self, role: int, cards: int) -> int:
        top_rank = (cards.bit_length() - 1) // 4
        lower = cards % (1 << 4 * top_rank)
        if lower:  # rank by rank, since those sets are soon all known
            return self.holding(role, lower) & self.holding(role, cards - lower)
        numbered = enumerate(self._deals)
        return sum(1 << bit for bit, deal in numbered if plays.holds(deal[role], cards))

    def unable_to_go_out(self, role: int, history: tuple[int, ...]) -> int:
        """The layouts in which that seat could not have gone out at any turn that it passed."""
        layouts = self.all
        for turn in range(role, len(history), 3):
            if history[turn]:
                continue
            lead, played_since = Position(0, 0, history[:turn]).lead, sum(history[turn::3])
            count = size(self._deals[0][role] + played_since)
            if lead and count in (lead.size, *BOMB_SIZES):
                for bit, deal in enumerate(self._deals):
                    hand = deal[role] + played_since
                    if any(cards == hand for _, cards in plays.bare_plays_in(hand, lead)):
                        layouts &= ~(1 << bit)
        return layouts
