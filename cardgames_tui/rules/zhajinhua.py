"""炸金花: 同花顺's hands, with a pot and bluffing.

In turn a seat may look, then calls, raises, folds or challenges one other seat. A seat that has
looked pays double. The challenger loses a tie. After ten circuits the remaining hands are shown.
"""

from collections.abc import Iterator
from typing import NamedTuple

from cardgames_tui.rules.cards import Cards, Faces
from cardgames_tui.rules.game import Game, Option, State, Steps, View, face_down, settled
from cardgames_tui.rules.refusal import Refusal
from cardgames_tui.rules.threecard import ACE, KINDS, three_card_hand
from cardgames_tui.rules.values import (
    SMALLEST_STAKE,
    Action,
    Carry,
    Deal,
    Event,
    Hand,
    Outcome,
    Result,
    around,
    deal_round,
    put,
    share,
)

LARGEST_UNIT = 50
CIRCUITS = 10
KILLER = Hand("high_card", (-len(KINDS),))
LOOK, CALL, FOLD = Action("look"), Action("call"), Action("fold")


class Board(NamedTuple):
    """What everyone at a 炸金花 table knows: what each seat has paid, who is in, who has looked."""

    paid: tuple[int, ...]
    alive: frozenset[int]
    looked: frozenset[int] = frozenset()
    unit: int = SMALLEST_STAKE
    circuit: int = 1
    history: tuple[Event, ...] = ()
    shown: frozenset[int] = frozenset()

    @property
    def pot(self) -> int:
        return sum(self.paid)

    def price(self, seat: int, unit: int | None = None) -> int:
        return (unit or self.unit) * (2 if seat in self.looked else 1)


def cost(board: Board, seat: int, purse: int, action: Action) -> int:
    match action.verb:
        case "call":
            return board.price(seat)
        case "raise":
            return board.price(seat, action.amount)
        case "challenge":
            return min(2 * board.price(seat), purse - board.paid[seat])
    return 0


class ZhaJinHua(Game[Board]):
    """The rules of 炸金花, in which the seats bet into one pot."""

    id, variant, module = "threecard", "zhajinhua", "zhajinhua"
    options = (Option("decks", ("1",)), ACE, Option("killer235", ("off", "on")))
    kinds = KINDS
    plain_kinds = ("high_card",)
    seats = range(2, 7)
    usual_seats = 4

    def hand(self, cards: Cards) -> Hand:
        hand = three_card_hand(self, cards)
        is_killer = hand.kind == "high_card" and hand.strength[1:] == (5, 3, 2)
        return KILLER if is_killer and self["killer235"] == "on" else hand

    def beats(self, hand: Hand, other: Hand) -> bool:
        if KILLER in (hand, other) and "trips" in (hand.kind, other.kind):
            return hand == KILLER
        return hand.strength > other.strength

    def start(self, deal: Deal, purses: tuple[int, ...]) -> Steps[Board]:
        seats = len(purses)
        opener = (deal.first + 1) % seats
        board = Board((SMALLEST_STAKE,) * seats, frozenset(range(seats)))
        hands = deal_round(deal.cards, seats, 3, opener)
        yield Event("deal"), State(deal, purses, board, hands, deal.cards[3 * seats :], (opener,))

    def faces(self, state: State[Board], viewer: int, owner: int) -> Faces:
        board, over = state.board, state.outcome is not None
        own = viewer == owner and (over or owner in board.looked or owner not in board.alive)
        # The two in a challenge see each other's cards once that can no longer help anyone.
        met = over and any({event.seat, event.other} == {viewer, owner} for event in board.history)
        return (
            state.hands[owner]
            if own or met or owner in board.shown
            else face_down(state.hands[owner])
        )

    def legal(self, view: View[Board]) -> Iterator[Action]:
        board, seat = view.board, view.seat
        chips, price = view.purses[seat] - board.paid[seat], board.price(seat)
        if seat not in board.looked:
            yield LOOK
        if price <= chips:
            yield CALL
        for unit in range(board.unit + SMALLEST_STAKE, LARGEST_UNIT + 1, SMALLEST_STAKE):
            if board.price(seat, unit) <= chips:
                yield Action("raise", unit)
        if price > chips or (self._may_challenge(board) and 2 * price <= chips):
            yield from (Action("challenge", other) for other in sorted(board.alive - {seat}))
        yield FOLD

    @staticmethod
    def _may_challenge(board: Board) -> bool:
        return board.circuit > 1 or len(board.alive) == 2

    def check(self, view: View[Board], action: Action) -> None:
        board = view.board
        if action not in view.legal:
            if action == LOOK:
                raise Refusal("already_looked")
            if action.verb == "raise" and (action.amount or 0) > LARGEST_UNIT:
                raise Refusal("at_limit", most=LARGEST_UNIT)
            if action.verb == "challenge" and action.amount in board.alive - {view.seat}:
                raise Refusal("purse" if self._may_challenge(board) else "challenge_early")
            if action == CALL or (action.verb == "raise" and (action.amount or 0) > board.unit):
                raise Refusal("purse")
        super().check(view, action)

    def perform(self, state: State[Board], seat: int, action: Action) -> Steps[Board]:
        board = state.board
        paying = cost(board, seat, state.purses[seat], action)
        event = Event(action.verb, seat, paying)
        state = state.noting(paid=put(board.paid, seat, board.paid[seat] + paying))
        if action == LOOK:
            yield event, state.noting(looked=board.looked | {seat}, history=(*board.history, event))
            return
        if action == FOLD:
            state = state.noting(alive=board.alive - {seat})
        elif action.verb == "raise":
            state = state.noting(unit=action.amount)
        elif action.amount is not None:
            rival = action.amount
            yield event._replace(other=rival), state.asking()
            won = self.beats(self.hand(state.hands[seat]), self.hand(state.hands[rival]))
            winner, loser = (seat, rival) if won else (rival, seat)
            event = Event("outmatch", winner, other=loser)
            state = state.noting(alive=board.alive - {loser})
        state = state.noting(history=(*board.history, event))
        yield from self._pass_turn(state, seat, event)

    def _pass_turn(self, state: State[Board], seat: int, event: Event) -> Steps[Board]:
        order = list(around(state.deal.first + 1, state.seats))
        alive = [other for other in order if other in state.board.alive]
        later = [other for other in alive if order.index(other) > order.index(seat)]
        if len(alive) > 1 and (later or state.board.circuit < CIRCUITS):
            if not later:
                state = state.noting(circuit=state.board.circuit + 1)
            yield event, state.asking((later or alive)[0])
            return
        state = state.asking()
        yield event, state
        hands = [self.hand(cards) for cards in state.hands]
        if len(alive) > 1:
            for other in alive:
                state = state.noting(shown=state.board.shown | {other})
                yield Event("show", other, cards=state.hands[other], hand=hands[other].kind), state
        best = max(hands[other].strength for other in alive)
        winners = [other for other in alive if hands[other].strength == best]
        shares = share(state.board.pot, winners)
        results = tuple(
            Result(
                shares.get(other, 0) - paid,
                hand=hands[other].kind,
                working=f"{shares[other]:,} − {paid:,}" if other in shares else "",
            )
            for other, paid in enumerate(state.board.paid)
        )
        yield settled(state, Outcome(results, Carry(winners[0])))
