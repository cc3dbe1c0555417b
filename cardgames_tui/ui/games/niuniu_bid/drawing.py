"""明牌抢庄: 牛牛's table, with bidding for the bank first."""

from cardgames_tui.rules.cards import Faces
from cardgames_tui.rules.niuniu_bid import CARDS_SEEN, unit
from cardgames_tui.rules.values import Action
from cardgames_tui.ui.drawing.seat import SeatDisplay
from cardgames_tui.ui.games.niuniu.drawing import NiuNiuScene


class BidScene(NiuNiuScene):
    @property
    def _last_cards(self) -> bool:
        return self.view.board.banker is not None

    def ticks(self) -> int:
        return min(super().ticks(), self.view.seats) if self._last_cards else super().ticks()

    def faces(self, owner: int) -> Faces:
        if not self._last_cards:
            return super().faces(owner)
        return self.view.hands[owner][: CARDS_SEEN + len(super().faces(owner))]

    def place(self, seat: int) -> SeatDisplay:
        place, bid = super().place(seat), self.view.board.bids[seat]
        if bid is not None and not place.label:
            place.label = self.describe(Action("bid", bid))
        return place

    def describe(self, action: Action) -> str:
        return self.words("do.no_bid") if action == Action("bid", 0) else super().describe(action)

    def gives_up(self, action: Action) -> bool:
        return action == Action("bid", 0)

    def facts(self) -> list[str]:
        return [self.words("fact.unit", amount=unit(self.view.board))]

    def prompt(self) -> str:
        key = "prompt.choose" if self._last_cards else "prompt.bid"
        return self.words(key, amount=unit(self.view.board))


SCENE = BidScene
