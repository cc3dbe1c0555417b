"""A finished round judged decision by decision, on what the player could know at the time."""

from random import Random
from typing import NamedTuple

from cardgames_tui import bots
from cardgames_tui.rules.round import Round
from cardgames_tui.rules.values import Action

NOTICEABLE = 0.03  # a smaller loss of winning chance is within the noise of sampling


class Judgement(NamedTuple):
    """One decision's chance of winning, beside that of the best action there was."""

    move: int
    taken: Action
    chance: float
    best: Action
    best_chance: float

    @property
    def cost(self) -> float:
        return self.best_chance - self.chance


def review(played: Round, seat: int) -> list[Judgement]:
    judgements = []
    for move in played.decisions([seat]):
        taken = played.moves[move].action
        chances = bots.appraise(played.before(move).view(seat), taken, Random(move))
        if chances:
            best = max(chances, key=chances.__getitem__)
            judgements.append(Judgement(move, taken, chances[taken], best, chances[best]))
    return judgements


def costliest(judgements: list[Judgement], most: int) -> list[Judgement]:
    mistakes = [judgement for judgement in judgements if judgement.cost >= NOTICEABLE]
    return sorted(mistakes, key=lambda judgement: -judgement.cost)[:most]
