"""明牌抢庄: 牛牛 in which each seat sees four of its cards and bids for the bank.

The highest bid banks, with ties drawn by lot. The others choose 1 to 5, and each settles
10 × bid × choice × the winning hand's multiple. Every round has a fresh pack.
"""

from collections.abc import Iterator

from cardgames_tui.rules.cards import Faces
from cardgames_tui.rules.game import State, Steps, View
from cardgames_tui.rules.niuniu import CLOCK, SEATS, SMALL, Board, NiuNiu
from cardgames_tui.rules.refusal import Refusal
from cardgames_tui.rules.values import SMALLEST_STAKE, Action, Carry, Deal, Event, Hand, around, put

CARDS_SEEN = 4
BIDS, CHOICES = range(5), range(1, 6)


def unit(board: Board) -> int:
    """What a choice of 1 stakes."""
    return SMALLEST_STAKE * max(bid or 1 for bid in board.bids)


class NiuNiuBid(NiuNiu):
    """The rules of 抢庄牛牛, in which the seats bid for the bank."""

    variant, module = "bid", "niuniu_bid"
    options = (CLOCK, SMALL)

    def start(self, deal: Deal, purses: tuple[int, ...]) -> Steps[Board]:
        state = State(deal, purses, Board(None), ((),) * SEATS, deal.cards, tuple(range(SEATS)))
        yield Event("deal"), self._dealt(state, CARDS_SEEN)

    def faces(self, state: State[Board], viewer: int, owner: int) -> Faces:
        faces = super().faces(state, viewer, owner)
        return state.hands[owner][:CARDS_SEEN] + faces[CARDS_SEEN:] if viewer == owner else faces

    def legal(self, view: View[Board]) -> Iterator[Action]:
        purse = view.purses[view.seat]
        if view.board.banker is None:
            yield from (Action("bid", bid) for bid in BIDS if bid * SMALLEST_STAKE <= purse)
        else:
            most = max(1, purse // unit(view.board))
            yield from (Action("choose", choice) for choice in CHOICES if choice <= most)

    def check(self, view: View[Board], action: Action) -> None:
        verb, allowed = ("bid", BIDS) if view.board.banker is None else ("choose", CHOICES)
        if action.verb == verb and action.amount in allowed and action not in view.legal:
            raise Refusal("purse")
        super().check(view, action)

    def perform(self, state: State[Board], seat: int, action: Action) -> Steps[Board]:
        amount = action.amount or 0
        if action.verb == "choose":
            yield from self._bet(state, seat, min(unit(state.board) * amount, state.purses[seat]))
            return
        state = state.noting(bids=put(state.board.bids, seat, amount))
        state = state.asking(*(other for other in state.to_act if other != seat))
        yield Event("bid" if amount else "no_bid", seat, amount), state
        if not state.to_act:
            banker = max(state.deal.lots, key=lambda other: state.board.bids[other] or 0)
            _, *players = around(banker, SEATS)
            yield Event("bank", banker), state.noting(banker=banker).asking(*players)

    def _carry(self, state: State[Board], banker: int, hands: list[Hand]) -> Carry:
        return Carry()
