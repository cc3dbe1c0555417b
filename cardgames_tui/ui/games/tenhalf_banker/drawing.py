"""庄家十点半: 十点半's table, with a banker and bets."""

from cardgames_tui.rules.game import View
from cardgames_tui.rules.tenhalf_banker import Board
from cardgames_tui.ui.drawing.canvas import Span
from cardgames_tui.ui.drawing.seat import SeatDisplay
from cardgames_tui.ui.games.tenhalf.drawing import PointsDrawing
from cardgames_tui.ui.games.tenhalf_banker.verdict import verdict


class TenHalfBankerDrawing(PointsDrawing[Board]):
    """Hands with a hole card, each against the banker."""

    BIG_HANDS = ("five_faces", "heavenly_king", "five_small")

    def staked(self, view: View[Board], seat: int) -> int:
        return view.board.bets[seat]

    def seat(self, seat: int) -> SeatDisplay:
        display = super().seat(seat)
        display.chief = seat == self.view.first
        bet = self.bet_badge(self.view.board.bets[seat])
        display.badge = self.words("badge.banker") if display.chief else bet
        return display

    def facts(self) -> list[str]:
        return [self.words("fact.bets", amount=sum(self.view.board.bets))]

    def story(self) -> list[Span]:
        view, home = self.view, self.frame.home
        if not view.outcome:
            return self.gauge()
        following = self.words("story.next_bank", name=self.name(view.outcome.carry.first or 0))
        why = verdict(self.words, view, home)
        return [(why, self.theme.strong), (following, self.theme.faint)]
