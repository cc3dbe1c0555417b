"""十点半: hands that grow face up, each with its running total."""

from cardgames_tui.rules.game import Board as AnyBoard
from cardgames_tui.rules.tenhalf import DRAW, Board
from cardgames_tui.rules.values import PASS, SMALLEST_STAKE
from cardgames_tui.text import phrases
from cardgames_tui.ui.drawing.canvas import Span
from cardgames_tui.ui.drawing.chrome import Command
from cardgames_tui.ui.drawing.seat import SeatDisplay
from cardgames_tui.ui.table.betting import StakingScene


class DrawingScene(StakingScene[AnyBoard]):
    """The draw-or-pass loop, with or without a banker."""

    def points(self, seat: int) -> str:
        return f"{self.view.game.hand(self.view.known(seat)).points:g}"

    def place(self, seat: int) -> SeatDisplay:
        place, view = super().place(seat), self.view
        hand = view.game.hand(view.known(seat))
        if None in view.hands[seat]:
            key = "named.showing" if view.known(seat) else "named.hole"
            place.label = self.words(key, points=self.points(seat))
        elif view.hands[seat] or view.outcome:
            place.label, place.alarm = phrases.hand_text(self.words, hand), hand.kind == "bust"
        return place

    def prompt(self) -> str:
        if self.betting:
            return self.words("prompt.bet")
        seat = self.view.seat
        return self.words("prompt.draw", name=self.name(seat), points=self.points(seat))

    def buttons(self) -> list[Command]:
        if self.betting:
            return super().buttons()
        draw_keys = ["a", "b"] if self.view.seat == self.frame.home else ["b", "a"]
        if self.view.game.open_handed and draw_keys[0] == "a" and all(self.frame.names[:2]):
            draw_keys.pop()  # the second person's key mustn't draw for the first
        return [self.button(DRAW, *draw_keys, "space", main=True), self.button(PASS, "p")]


class TenHalfScene(DrawingScene[Board]):
    def place(self, seat: int) -> SeatDisplay:
        place = super().place(seat)
        place.badge = self.words("badge.first") if seat == self.view.first else ""
        return place

    def facts(self) -> list[str]:
        return [self.words("fact.pot", amount=SMALLEST_STAKE * self.view.seats)]

    def story(self) -> list[Span]:
        view, words = self.view, self.words
        hands = {seat: view.game.hand(view.known(seat)) for seat in sorted(view.board.done)}
        standing = {seat: hand.strength for seat, hand in hands.items() if hand.kind != "bust"}
        best = [seat for seat in standing if standing[seat] == max(standing.values())]
        if not best:
            return [(words("why.all_bust"), self.theme.strong)] if view.outcome else []
        key = "why.equal" if best[1:] else "why.highest" if len(standing) > 1 else "why.only"
        names = words("list_separator").join(map(self.name, best))
        text = words(
            key if view.outcome else "story.to_beat", name=names, points=self.points(best[0])
        )
        return [(text, self.theme.strong if view.outcome else self.theme.faint)]


SCENE = TenHalfScene
