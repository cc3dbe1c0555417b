"""A table for given positions and opponents, at which nothing is paid or saved."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from cardgames_tui.controller.bot_runner import BotRunner
from cardgames_tui.controller.game_controller import GameController
from cardgames_tui.controller.plan import Plan
from cardgames_tui.controller.solo_table import SoloTable
from cardgames_tui.controller.state import Seat, TableState
from cardgames_tui.rules.round import Round
from cardgames_tui.rules.values import Action
from cardgames_tui.store.store import Store

Opponents = Callable[[Round, int], Awaitable[Action]]  # the move for that seat in that round


class Arrangement(NamedTuple):
    """A position to play from, who plays the other seats, and which seat is the person's."""

    position: Round
    opponents: Opponents | None = None  # None for the usual bots
    seat: int = 0


class _UnsavedController(GameController):
    """Writes nothing to the store, and may have its own opponents."""

    opponents: Opponents | None = None

    async def _choose(self, played: Round, seat: int) -> Action:
        choose = self.opponents or super()._choose
        return await choose(played, seat)

    def _save_round(self) -> None:
        pass

    def close(self) -> None:
        self.abandon()


class ArrangedTable(SoloTable):
    """Plays each `Arrangement` that it is given as a practice round, and never deals its own."""

    def __init__(self, store: Store, bots: BotRunner, player: Seat, first: Arrangement) -> None:
        plan = Plan(first.position.game, first.position.state.seats)
        self._player = player
        self._unsaved = _UnsavedController(TableState(plan, []), store, bots)
        super().__init__(self._unsaved, on_change=lambda table: None)
        self.arrange(first)

    def arrange(self, arrangement: Arrangement) -> None:
        """Replace the round on the table with another of the same game."""
        position, self._unsaved.opponents, own = arrangement
        self.state.seats = [Seat(purse=chips) for chips in position.state.purses]
        self.state.seats[own] = Seat(
            self._player.name, self._player.key, position.state.purses[own]
        )
        self.controller.begin(position, practice=True)

    def vote(self, key: str) -> None:
        """Whoever arranged this round says what follows it."""

    def _round_ended(self) -> None:
        """No purse has changed, and a void round isn't dealt again."""
