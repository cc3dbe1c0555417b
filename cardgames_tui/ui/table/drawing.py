"""How one frame of a game looks. It takes no input, so the live table and replays share it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic

from textual.geometry import Region

from cardgames_tui.controller.updates import Frame
from cardgames_tui.rules.cards import Faces
from cardgames_tui.rules.game import Board, View
from cardgames_tui.rules.values import Result, around
from cardgames_tui.text import Words
from cardgames_tui.ui.drawing import round_table
from cardgames_tui.ui.drawing.canvas import Canvas, Span
from cardgames_tui.ui.drawing.cards import Fan
from cardgames_tui.ui.drawing.seat import SeatDisplay
from cardgames_tui.ui.drawing.themes import Theme
from cardgames_tui.ui.profile import Profile

HOLD_SECONDS = {"show": 0.8, "void": 1.5, "deal": 0.3}
USUAL_HOLD_SECONDS = 0.45


@dataclass(frozen=True)
class TableDrawing(Generic[Board]):
    """The base of each game's drawing. Describing a `seat` is enough to get a whole table."""

    profile: Profile
    frame: Frame
    before: Frame | None = None
    tick: int | None = None  # how far the frame's own animation has come
    own_hand: Fan | None = None  # the watcher's cards, while they are pointing at them
    absent: Mapping[int, str] = field(default_factory=dict)  # by seat, the word for why
    own_stake: int = 0
    caption: str = ""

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

    # Pace, at normal speed.

    def ticks(self) -> int:
        """How many twentieths of a second the frame's own animation takes."""
        return sum(map(len, self.view.hands)) if self.frame.event.kind == "deal" else 0

    def hold(self) -> float:
        """Seconds to leave the frame in view before the next."""
        return HOLD_SECONDS.get(self.frame.event.kind, USUAL_HOLD_SECONDS)

    @property
    def flashing(self) -> bool:
        """Should the rail light up at this tick?"""
        return False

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

    def seat(self, seat: int) -> SeatDisplay:
        """A seat with its name, purse and cards. Games add badges and labels."""
        own_hand = self.own_hand if seat == self.view.seat else None
        return SeatDisplay(
            self.name(seat),
            own_hand or Fan((self.faces(seat),)),
            self.frame.purses[seat],
            result=self.result(seat),
            active=seat in self.view.to_act and self.tick is None,
            status=self.words(self.absent[seat]) if seat in self.absent else "",
        )

    def seats(self) -> list[SeatDisplay]:
        """In playing order, the watcher's first."""
        return [self.seat(seat) for seat in around(self.frame.home, self.view.seats)]

    def bet_badge(self, bet: int) -> str:
        return self.words("badge.bet", amount=bet) if bet else ""

    def facts(self) -> list[str]:
        """For the title bar."""
        return []

    def story(self) -> list[Span]:
        """For the middle of the table: how things stand, or why the round ended as it did."""
        return []

    def middle(self) -> list[Span]:
        if self.caption:
            return [(self.caption, self.theme.text)]
        return self.story()

    def paint(self, canvas: Canvas, area: Region) -> tuple[int, int]:
        """Returns the lines that it left free for the prompt and for the buttons."""
        round_table.paint(canvas, self.words, area, self.seats(), self.middle())
        return area.bottom - 2, area.bottom - 1
