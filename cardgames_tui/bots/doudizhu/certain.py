"""Certain wins in 斗地主, as `shedding.certain` defines them."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from cardgames_tui.bots.doudizhu.layouts import layouts_of, layouts_to_try
from cardgames_tui.bots.doudizhu.position import Position
from cardgames_tui.bots.shedding.certain import Proofs, from_runs, prove
from cardgames_tui.bots.shedding.layouts import Layouts

FEW_CARDS = 18  # in the three hands together
MOST_STATES = 50_000


class CertainWins(NamedTuple):
    """The moves that are known to win for certain."""

    doublings: Mapping[int, int]  # for each move's tally, the doublings that it makes sure of
    complete: bool  # whether every other move is known not to be certain


def proofs(position: Position, few_cards: int, most_states: int) -> Proofs:
    """With more than `few_cards` left, only runs of unbeatable plays are found."""
    known = from_runs(position, position.running_moves)
    if sum(position.left) > few_cards:
        return known
    layouts = Layouts(layouts_of(position))
    return prove(position, known, layouts, layouts_to_try(position, layouts), most_states)


@lru_cache(64)
def certain_wins(position: Position) -> CertainWins:
    doublings, complete = proofs(position, FEW_CARDS, MOST_STATES)
    return CertainWins({cards: count for (_, cards), count in doublings.items()}, complete)
