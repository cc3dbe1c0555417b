"""What a screen asks of the app, which alone finds tables and knows every other screen."""

from dataclasses import dataclass

from textual.message import Message

from cardgames_tui.controller.plan import Request
from cardgames_tui.rules.game import AnyGame
from cardgames_tui.rules.refusal import Refusal
from cardgames_tui.store.record import Record
from cardgames_tui.ui.room import RoomOpening


class ToApp(Message):
    """Any of the requests below. One that arrives while the app closes is dropped."""


@dataclass(eq=False, repr=False)
class PlayBots(ToApp):
    """Sit down against bots."""

    request: Request


@dataclass(eq=False, repr=False)
class OpenTable(ToApp):
    """Open a table that other people can join."""

    request: Request
    listed: bool


@dataclass(eq=False, repr=False)
class JoinTable(ToApp):
    """Go to the table with this code."""

    code: str
    watch: bool = False


@dataclass(eq=False, repr=False)
class Rejoin(ToApp):
    """Become the guest whose rejoin code this is."""

    code: str


@dataclass(eq=False, repr=False)
class Practise(ToApp):
    """Play a recorded round again from one of its moves."""

    record: Record
    move: int


@dataclass(eq=False, repr=False)
class Learn(ToApp):
    """Take this game's lesson."""

    game: AnyGame


@dataclass(eq=False, repr=False)
class Go(ToApp):
    """Follow an opening, which seats the player or shows a page."""

    opening: RoomOpening


class MoveOn(ToApp):
    """A lesson, or a round that had to be finished first, is over: go to the wanted table."""


class LeaveTable(ToApp):
    """Get up, and go back to the menu."""


@dataclass(eq=False, repr=False)
class ShowReplay(ToApp):
    """Step through a round, perhaps from a move that the coach has advice about."""

    record: Record
    move: int | None = None
    advice: str = ""


@dataclass(eq=False, repr=False)
class ShowReview(ToApp):
    """Have the coach go over a round."""

    record: Record


@dataclass(eq=False, repr=False)
class ShowHelp(ToApp):
    """Show a game's rules and keys, or with no game the keys that work everywhere."""

    game: AnyGame | None = None


class Back(ToApp):
    """Close the page or the replay that is in front."""


class NameGiven(ToApp):
    """A newcomer has said who they are, and can go on to wherever they were going."""


@dataclass(eq=False, repr=False)
class Notice(ToApp):
    """Something to tell the player, from outside the app."""

    refusal: Refusal


class ShowSettings(ToApp):
    """Show the settings page."""
