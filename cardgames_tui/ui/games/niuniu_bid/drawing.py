"""明牌抢庄: 牛牛's table, with bidding for the bank first."""

from cardgames_tui.rules.niuniu_bid import unit
from cardgames_tui.text import Words
from cardgames_tui.ui.drawing.seat import SeatDisplay
from cardgames_tui.ui.games.niuniu.drawing import NiuNiuDrawing


def bid_text(words: Words, bid: int) -> str:
    return words("do.bid", amount=bid) if bid else words("do.no_bid")


class NiuNiuBidDrawing(NiuNiuDrawing):
    """牛牛's table with each seat's bid."""

    def seat(self, seat: int) -> SeatDisplay:
        display, bid = super().seat(seat), self.view.board.bids[seat]
        if bid is not None and not display.label:
            display.label = bid_text(self.words, bid)
        return display

    def facts(self) -> list[str]:
        return [self.words("fact.unit", amount=unit(self.view.board))]
