"""Splitting a hand with wilds into the plays that a person would make of it."""

from functools import lru_cache

from cardgames_tui.bots.doudizhu.grouping import group
from cardgames_tui.bots.doudizhu.reasons import plays_needed as natural_plays_needed
from cardgames_tui.rules.laizi.readings import WILD_RANKS, readings, split
from cardgames_tui.rules.shedding.tallies import ONE, counts

WORTH_OF_A_WILD = 1.3  # in leads, as a grouping's burden is


def burden(hand: int, wild: str) -> float:
    naturals, wilds = split(hand, wild)
    return group(naturals).burden - WORTH_OF_A_WILD * wilds


@lru_cache(64)
def plays_needed(hand: int, wild: str) -> int:
    """Each wild in turn stands for the rank that saves most plays. A cleverer way may exist."""
    if readings(hand, wild):
        return 1
    cards, wilds = split(hand, wild)
    for _ in range(wilds):
        held = zip(WILD_RANKS, counts(cards), strict=False)
        longer = [cards + ONE[rank] for rank, count in held if count < 4]
        cards = min(longer, key=lambda each: len(group(each).groups))
    return natural_plays_needed(cards)
