"""The keys of 十点半."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from cardgames_tui.rules.tenhalf import DRAW, Board
from cardgames_tui.rules.values import PASS
from cardgames_tui.ui.drawing.chrome import Button
from cardgames_tui.ui.games.tenhalf.drawing import TenHalfDrawing, points_text
from cardgames_tui.ui.table.screen import TableScreen


class TenHalfScreen(TableScreen[Board]):
    """Draw or pass, alone or with a second person at the keyboard."""

    DRAWING = TenHalfDrawing
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a,space", "draw", tooltip="help.draw"),
        Binding("b", "second_person_draws", tooltip="help.second_person_draws"),
        Binding("p", "pass", tooltip="help.pass"),
    ]

    @property
    def _first_persons_turn(self) -> bool:
        return self.view.seat == self.frame.home

    def action_draw(self) -> None:
        self.submit(DRAW)

    def action_second_person_draws(self) -> None:
        """Their key mustn't draw for the first person. With nobody else there, it may."""
        if len(self.session.seats) == 1 or not self._first_persons_turn:
            self.submit(DRAW)

    def action_pass(self) -> None:
        self.submit(PASS)

    def turn_prompt(self) -> str:
        seat = self.view.seat
        return self.words(
            "prompt.draw", name=self.name_of(seat), points=points_text(self.view, seat)
        )

    def turn_buttons(self) -> list[Button]:
        draw = "draw" if self._first_persons_turn else "second_person_draws"
        return [self.button(DRAW, draw, main=True), self.button(PASS, "pass")]
