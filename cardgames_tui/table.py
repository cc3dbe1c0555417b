"""The `table` package of release 0.1, which is now `controller`. Nothing in the program uses it.

The classes adapt the released constructors and attributes. The end of the file makes the released
modules, so that `from cardgames_tui.table.lobby import Lobby` still works.
"""

import sys
from abc import ABC
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from importlib import import_module
from operator import attrgetter
from types import ModuleType, new_class
from typing import Any, Self

from cardgames_tui.controller import lobby as _lobby
from cardgames_tui.controller import saving, session
from cardgames_tui.controller.bot_runner import BotRunner
from cardgames_tui.controller.game_controller import GameController, Listener
from cardgames_tui.controller.members import Member, TableMembers
from cardgames_tui.controller.shared_table import SharedTable
from cardgames_tui.controller.solo_table import SoloTable
from cardgames_tui.controller.state import Seat, TableState
from cardgames_tui.controller.updates import Note
from cardgames_tui.store.store import Store, Write

Sitting = TableState
Thinker = BotRunner


def _moved_to(path: str) -> Any:
    """An attribute that is read from, and written to, that dotted path."""
    holder, _, name = path.rpartition(".")

    def write(self: object, value: object) -> None:
        setattr(attrgetter(holder)(self) if holder else self, name, value)

    return property(attrgetter(path), write)


class Table(GameController):
    """A `GameController` that reports to two callbacks, and has its `Turns`' methods as its own."""

    sitting = _moved_to("state")
    thinker = _moved_to("bots")
    hurry = _moved_to("turns.unattended")
    stand_ins = _moved_to("turns.stand_ins")
    clocks = _moved_to("turns.clocks")

    def __init__(self, sitting: TableState, store: Store, thinker: BotRunner) -> None:
        super().__init__(sitting, store, thinker)
        self.on_steps: Callable[[int, bool], None] = lambda start, past: None
        self.on_note: Callable[[Note | None], None] = lambda note: None
        super().listen(self)

    def listen(self, listener: Listener) -> None:
        """A company takes over the callbacks."""
        self.on_steps, self.on_note = listener.show, listener.tell

    @property
    def people(self) -> int:
        return len(self.state.players)

    def accepts(self, seat: int, revision: int) -> bool:
        return self.turns.accepts(seat, revision)

    def run(self, running: bool) -> None:
        self.turns.run(running)

    def run_clocks(self, running: bool) -> None:
        self.turns.run_clocks(running)

    def stand_in(self, seat: int, wanted: bool) -> None:
        self.turns.stand_in(seat, wanted)

    def show(self, start: int, past: bool) -> None:
        if self.state.played_out and not self.state.code:
            self.reread_purses()
        self.on_steps(start, past)

    def tell(self, note: Note | None) -> None:
        self.on_note(note)

    def save(self, *, release: bool = False, along: dict[str, Write] | None = None) -> Future[None]:
        if release:
            writes = saving.closed_table(self.state)
        else:
            writes = saving.open_table(self.state, self.store.owner.id)
        return self.store.write(writes | (along or {}))


@cache
def _combined(adapter: type, kind: type) -> Any:
    return new_class(adapter.__name__, (adapter, kind))


class Company(TableMembers):
    """A `SharedTable` if its table has a code, and a `SoloTable` if not."""

    table = _moved_to("controller")
    sitting = _moved_to("state")
    chairs = _moved_to("sessions")
    waiting = _moved_to("state.waiting")
    notes = _moved_to("chat.notes")

    def __new__(
        cls, table: GameController, on_change: object = None, *args: Any, **more: Any
    ) -> Self:
        kind = SharedTable if table.state.code else SoloTable
        made: Self = super().__new__(_combined(cls, kind))
        return made

    def __init__(self, table: GameController, on_change: Callable[[Any], None]) -> None:
        super().__init__(table, on_change)

    # These pass `chair=` on. Their `super()` is the kind of table that `__new__` chose.

    def admit(self, chair: Member, wanted: Seat | None = None) -> None:
        super().admit(chair, wanted)  # type: ignore[safe-super]

    def dismiss(self, chair: Member, dropped: bool) -> None:
        super().dismiss(chair, dropped)  # type: ignore[safe-super]

    def say(self, chair: Member, text: str) -> None:
        super().say(chair, text)

    def await_return(self) -> None:
        if isinstance(self, SharedTable):
            SharedTable.await_return(self)
        else:
            self.controller.turns.run(False)


class Chair(session.PlayerSession, ABC):
    """A `PlayerSession` that is unranked until its maker says otherwise."""

    def __init__(self, company: TableMembers, key: str, name: str) -> None:
        super().__init__(company, key, name)
        self.ranked = False

    @classmethod
    def __subclasshook__(cls, other: type) -> Any:
        """The sessions that a lobby hands out are chairs too."""
        return True if cls is Chair and other is session.PlayerSession else NotImplemented


def gathering(company: TableMembers) -> session.Gathering:
    return session.gathering(company)


class Lobby(_lobby.Lobby):
    """A lobby whose bots are called its `thinker`."""

    thinker = _moved_to("bots")

    def __init__(self, store: Store, thinker: BotRunner) -> None:
        super().__init__(store, thinker)


# The released names that are unchanged, by the module of `controller` that has them now.
_HOMES = {
    "bot_runner": "Answer SWITCH_SECONDS Worker in_process on_thread search_process",
    "chat": "CHAT_BURST CHAT_SECONDS LONGEST_CHAT NOTES_KEPT",
    "clock": "Clock",
    "lobby": "CODE_LENGTH CODE_LETTERS MOST_SHARED_TABLES Person new_code plain_code",
    "plan": "Plan Request",
    "session": "Gathering",
    "shared_table": "DESERTED_SECONDS NEXT_ROUND_SECONDS",
    "state": "Seat new_id",
    "turns": "STAND_IN_PAUSE TURN_SECONDS",
    "updates": "Frame Note frames",
}
_HOME_OF = {
    name: import_module(f"cardgames_tui.controller.{home}")
    for home, names in _HOMES.items()
    for name in names.split()
}


class _ReleasedModule(ModuleType):
    """A module of release 0.1. Setting one of its constants sets it where it is used now."""

    def __init__(self, module: str, names: str) -> None:
        super().__init__(f"{__name__}.{module}")
        for name in names.split():
            home = _HOME_OF.get(name, sys.modules[__name__])
            vars(self)[name] = getattr(home, name)
        sys.modules[self.__name__] = self

    def __setattr__(self, name: str, value: object) -> None:
        super().__setattr__(name, value)
        if name in _HOME_OF:
            setattr(_HOME_OF[name], name, value)


__path__: list[str] = []  # makes this file a package
chair = _ReleasedModule("chair", "Chair Gathering LONGEST_CHAT gathering Company Frame Note frames")
clock = _ReleasedModule("clock", "Clock")
company = _ReleasedModule(
    "company",
    "Company CHAT_BURST CHAT_SECONDS DESERTED_SECONDS NEXT_ROUND_SECONDS NOTES_KEPT "
    "Clock Note Seat Table",
)
lobby = _ReleasedModule(
    "lobby",
    "Lobby Person CODE_LENGTH CODE_LETTERS MOST_SHARED_TABLES new_code plain_code "
    "Chair Company Gathering Plan Request Seat Sitting Table Thinker gathering",
)
news = _ReleasedModule("news", "Frame Note frames")
plan = _ReleasedModule("plan", "Plan Request")
sitting = _ReleasedModule("sitting", "Seat Sitting new_id Plan")
table = _ReleasedModule(
    "table", "Table STAND_IN_PAUSE TURN_SECONDS Clock Note Sitting Thinker new_id"
)
thinker = _ReleasedModule(
    "thinker", "Thinker Worker Answer SWITCH_SECONDS in_process on_thread search_process"
)
