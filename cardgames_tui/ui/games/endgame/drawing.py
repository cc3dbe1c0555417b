"""An endgame: two open hands, and nothing at stake."""

from cardgames_tui.rules.doudizhu.endgame import winner
from cardgames_tui.ui.drawing.banner import Banner
from cardgames_tui.ui.drawing.canvas import Span
from cardgames_tui.ui.drawing.seat import SeatDisplay
from cardgames_tui.ui.games.doudizhu.drawing import DouDiZhuDrawing


class EndgameDrawing(DouDiZhuDrawing):
    """The defender's cards opposite, with no deal, kitty, counter or chips."""

    def moving_ticks(self) -> int:
        return 0 if self.frame.event.kind in ("deal", "settle") else super().moving_ticks()

    def banner(self) -> Banner | None:
        if self.frame.event.kind == "settle" and winner(self.view) == self.frame.home:
            return Banner("star", self.words("endgame.banner"), self._banner_note())
        return super().banner()

    def _banner_note(self) -> str:
        return self.name(self.view.board.turns[-1].seat)

    def facts(self) -> list[str]:
        return []

    def story(self) -> list[Span]:
        return []

    def result(self, seat: int) -> None:
        """Nothing is won or lost."""

    def moment(self, seat: int) -> str:
        if self.view.outcome:
            return "win" if seat == winner(self.view) else "lose"
        return super().moment(seat)

    def seat(self, seat: int) -> SeatDisplay:
        display = super().seat(seat)
        display.purse = None
        return display

    def _tray_lines(self) -> list[SeatDisplay]:
        return []
