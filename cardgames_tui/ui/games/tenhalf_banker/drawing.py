"""庄家十点半: 十点半's table, with a banker and bets."""

from cardgames_tui.rules.game import View
from cardgames_tui.rules.tenhalf_banker import Board
from cardgames_tui.ui.drawing.canvas import Span
from cardgames_tui.ui.drawing.seat import SeatDisplay
from cardgames_tui.ui.games.tenhalf.drawing import PointsDrawing, points_text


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

    def _why(self, seat: int) -> str:
        view = self.view
        mine, bankers = (view.game.hand(view.known(owner)) for owner in (seat, view.first))
        if mine.kind != "points":
            key, hand = "bust" if mine.kind == "bust" else "special", mine
        elif bankers.kind != "points":
            key, hand = "banker_bust" if bankers.kind == "bust" else "banker_special", bankers
        else:
            level = "more_cards" if view.game.beats(mine, bankers) else "banker_level"
            key, hand = "points" if mine.points != bankers.points else level, mine
        return self.words(
            f"why.{key}",
            hand=self.words.brief(f"kind.{hand.kind}"),
            multiple=hand.multiple,
            mine=points_text(self.view, seat),
            bankers=points_text(self.view, view.first),
        )

    def story(self) -> list[Span]:
        view, home = self.view, self.frame.home
        if not view.outcome:
            return self.gauge()
        following = self.words("story.next_bank", name=self.name(view.outcome.carry.first or 0))
        why = self.words("why.each") if home == view.first else self._why(home)
        return [(why, self.theme.strong), (following, self.theme.faint)]
