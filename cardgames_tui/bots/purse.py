"""How much a bot bets before it has seen a card."""

from random import Random
from typing import NamedTuple

from cardgames_tui.rules.game import AnyView
from cardgames_tui.rules.values import STARTING_PURSE, Action


class Character(NamedTuple):
    """One bot's habits in betting."""

    share: float  # of the purse, on a usual round
    whim: float  # how far a bet strays from the usual
    chases: bool = False  # bets more, not less, when behind


CHARACTERS = (  # by seat, like the bots' names
    Character(0.03, 0.3),
    Character(0.06, 0.4),
    Character(0.018, 0.3),
    Character(0.035, 0.6, chases=True),
    Character(0.025, 0.8),
    Character(0.045, 0.15),
)


def bet_in_character(view: AnyView, rng: Random) -> Action:
    character, purse = CHARACTERS[view.seat], view.purses[view.seat]
    means = purse
    if character.chases and purse < STARTING_PURSE:
        means += 2 * (STARTING_PURSE - purse)
    wanted = means * character.share * rng.lognormvariate(0, character.whim)
    return min(view.legal, key=lambda action: abs((action.amount or 0) - wanted))
