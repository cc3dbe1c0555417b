"""Sets of the ways in which the cards that a seat can't see may lie."""

from collections.abc import Iterable

from cardgames_tui.rules.shedding.tallies import ONE, counts, holds


def hands_within(cards: int, count: int) -> list[int]:
    """Every different hand of `count` of these cards."""
    partial = [(0, 0)]
    for one, held in zip(ONE.values(), counts(cards), strict=True):
        if held:
            partial = [
                (hand + taken * one, so_far + taken)
                for hand, so_far in partial
                for taken in range(min(held, count - so_far) + 1)
            ]
    return [hand for hand, so_far in partial if so_far == count]


class Layouts:
    """Every layout of the unseen cards. A set of them is an integer with a bit for each."""

    def __init__(self, deals: Iterable[dict[int, int]]) -> None:
        self.deals = list(deals)  # each has the other seats' hands, by role
        self._holding: dict[tuple[int, int], int] = {}
        self.all = (1 << len(self.deals)) - 1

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
        numbered = enumerate(self.deals)
        return sum(1 << bit for bit, deal in numbered if holds(deal[role], cards))
