"""Opponents and the coach: a view goes in and an action comes out.

Each game has a module here, named by its `Game.module` and imported on first use. It offers
`choose` and `advise`, may offer `appraise` for reviews, and may list `BASELINES` for the arena.
"""

from collections.abc import Callable, Mapping
from importlib import import_module
from random import Random
from types import ModuleType
from typing import NamedTuple

from cardgames_tui.rules.game import AnyGame, AnyView
from cardgames_tui.rules.values import Action

LEVELS = ("easy", "normal", "hard")

Player = Callable[[AnyView, Random], Action]


class Advice(NamedTuple):
    action: Action
    chance: float | None = None  # each game's hint says of what


def _module(game: AnyGame) -> ModuleType:
    return import_module(f"{__name__}.{game.module}")


def choose(view: AnyView, level: str, rng: Random) -> Action:
    if len(view.legal) == 1:
        return view.legal[0]
    action: Action = _module(view.game).choose(view, level, rng)
    return action


def advise(view: AnyView, level: str, rng: Random) -> list[Advice]:
    """The best few actions, best first."""
    advice: list[Advice] = _module(view.game).advise(view, level, rng)
    return advice


def can_appraise(game: AnyGame) -> bool:
    return hasattr(_module(game), "appraise")


def appraise(view: AnyView, taken: Action, rng: Random) -> dict[Action, float]:
    """The chance of winning after the action taken and after its rivals. A draw counts half."""
    chances: dict[Action, float] = _module(view.game).appraise(view, taken, rng)
    return chances


def baselines(game: AnyGame) -> Mapping[str, Player]:
    """Simple fixed strategies to measure the levels against."""
    return {"random": lambda view, rng: rng.choice(view.legal)} | getattr(
        _module(game), "BASELINES", {}
    )
