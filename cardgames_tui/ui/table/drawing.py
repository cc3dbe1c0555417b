"""What every game's scene has in common."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import Any, Generic

from textual.geometry import Region

from cardgames_tui.bots import Advice
from cardgames_tui.controller.updates import Frame
from cardgames_tui.rules.cards import Faces
from cardgames_tui.rules.game import Board, View
from cardgames_tui.rules.values import Action, Event, Result, around
from cardgames_tui.text import Words, phrases
from cardgames_tui.ui.drawing import round_table as ring
from cardgames_tui.ui.drawing.canvas import Canvas, Span
from cardgames_tui.ui.drawing.cards import Fan
from cardgames_tui.ui.drawing.chrome import Command
from cardgames_tui.ui.drawing.seat import SeatDisplay
from cardgames_tui.ui.drawing.themes import Theme
from cardgames_tui.ui.profile import Profile


@dataclass
class Scene(Generic[Board]):
    profile: Profile
    act: Callable[[Action], None]
    frame: Frame
    tick: int | None = None  # how far the frame's own animation has come
    deciding: bool = False  # the watcher may act now
    stand_ins: frozenset[int] = frozenset()
    away: frozenset[int] = frozenset()
    lesson: bool = False

    def __post_init__(self) -> None:
        self.new_round()

    @property
    def view(self) -> View[Board]:
        return self.frame.view

    @property
    def words(self) -> Words:
        return self.profile.words.about(self.view.game)

    @property
    def theme(self) -> Theme:
        return self.profile.theme

    def name(self, seat: int) -> str:
        return self.words.player(self.frame.names[seat], seat)

    def show(self, frame: Frame) -> None:
        self.frame, self.deciding = frame, False
        if frame.step == 0:
            self.new_round()

    def new_round(self) -> None:
        """Forget what belonged to the last one."""

    # Pace, at normal speed.

    def ticks(self) -> int:
        """How many twentieths of a second the frame's own animation takes."""
        return sum(map(len, self.view.hands)) if self.frame.event.kind == "deal" else 0

    @property
    def flashing(self) -> bool:
        """Should the rail light up at this tick?"""
        return False

    def hold(self, event: Event) -> float:
        """Seconds to leave an event in view before the next."""
        return {"show": 0.8, "void": 1.5, "deal": 0.3}.get(event.kind, 0.45)

    # What is on the table.

    def faces(self, owner: int) -> Faces:
        """A hand, as far as it has been dealt."""
        hands = self.view.hands
        if self.tick is None or self.frame.event.kind != "deal":
            return hands[owner]
        order = list(around(self.first_dealt(), len(hands))).index(owner)
        return hands[owner][: (self.tick + len(hands) - 1 - order) // len(hands)]

    def first_dealt(self) -> int:
        return self.view.first + 1

    def result(self, seat: int) -> Result | None:
        outcome = self.view.outcome
        return outcome.results[seat] if outcome and not outcome.void else None

    def place(self, seat: int) -> SeatDisplay:
        """A seat with its name, purse and cards. Games add badges and labels."""
        return SeatDisplay(
            self.name(seat),
            Fan((self.faces(seat),)),
            self.frame.purses[seat],
            result=self.result(seat),
            active=seat in self.view.to_act and self.tick is None,
            status=self._absence(seat),
        )

    def _absence(self, seat: int) -> str:
        if seat in self.away:
            return self.words("away")
        return self.words("stand_in") if seat in self.stand_ins else ""

    def places(self) -> list[SeatDisplay]:
        """In playing order, the watcher's first."""
        return [self.place(seat) for seat in around(self.frame.home, self.view.seats)]

    def facts(self) -> list[str]:
        """For the title bar."""
        return []

    def story(self) -> list[Span]:
        """For the middle of the table: how things stand, or why the round ended as it did."""
        return []

    def middle(self) -> list[Span]:
        if self.lesson and not self.view.outcome:
            return [(phrases.for_entry(self.words, self.view.game, "lesson"), self.theme.text)]
        return self.story()

    def paint(self, canvas: Canvas, area: Region) -> tuple[int, int]:
        """Returns the lines that it left free for the prompt and for the buttons."""
        ring.paint(canvas, self.words, area, self.places(), self.middle())
        return area.bottom - 2, area.bottom - 1

    # What the player can do. Asked only while they are deciding, except for `keys` and `prepare`.

    def prompt(self) -> str:
        raise NotImplementedError

    def buttons(self) -> list[Command]:
        raise NotImplementedError

    def gives_up(self, action: Action) -> bool:
        """Would this, as a first move, throw away a round that the player hasn't looked at?"""
        return False

    def keys(self) -> list[Command]:
        return []

    def prepare(self, key: str) -> bool:
        """Take a key that changes a choice without making it. May come before the player's turn."""
        return False

    def paste(self, text: str) -> None:
        """Text was pasted. It may change a choice, but never makes a move."""

    def drag(self, start: int, end: int) -> None:
        """The pointer was dragged from one of the player's cards to another."""

    def describe(self, action: Action) -> str:
        return phrases.action_text(self.words, action)

    def follow(self, advice: Advice) -> str:
        """Get the advised action ready for Enter, and say why."""
        key = "hint" if advice.chance is None else "hint_chance"
        action = self.describe(advice.action)
        return self.words(key, action=action, chance=phrases.percent(advice.chance or 0))

    def button(self, action: Action, *keys: str, label: str = "", main: bool = False) -> Command:
        label = label or self.describe(action)
        return Command(label, partial(self.act, action), keys, main=main, action=action)


def scene_for(profile: Profile, act: Callable[[Action], None], frame: Frame) -> Scene[Any]:
    module = import_module(f"cardgames_tui.ui.games.{frame.view.game.module}.drawing")
    scene: Scene[Any] = module.SCENE(profile, act, frame)
    return scene
