"""The keys of 庄家十点半. Those that set the bet come from `BettingScreen`."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from cardgames_tui.rules.tenhalf import DRAW
from cardgames_tui.rules.tenhalf_banker import Board
from cardgames_tui.rules.values import PASS
from cardgames_tui.ui.drawing.chrome import Button
from cardgames_tui.ui.games.tenhalf.drawing import points_text
from cardgames_tui.ui.games.tenhalf_banker.drawing import TenHalfBankerDrawing
from cardgames_tui.ui.table.betting import BettingScreen


class TenHalfBankerScreen(BettingScreen[Board]):
    """Bet, and then draw or pass."""

    DRAWING = TenHalfBankerDrawing
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a,b,space", "draw", tooltip="help.draw"),
        Binding("p", "pass", tooltip="help.pass"),
    ]

    def action_draw(self) -> None:
        self.submit(DRAW)

    def action_pass(self) -> None:
        self.submit(PASS)

    def turn_prompt(self) -> str:
        if self.betting:
            return self.words("prompt.bet")
        seat = self.view.seat
        return self.words(
            "prompt.draw", name=self.name_of(seat), points=points_text(self.view, seat)
        )

    def turn_buttons(self) -> list[Button]:
        if self.betting:
            return self.bet_buttons()
        return [self.button(DRAW, "draw", main=True), self.button(PASS, "pass")]
