"""A round of 斗地主.

The highest bidder takes the kitty and leads. Each seat passes or beats the last play, and the
first empty hand wins for its side. Bombs, the rocket and a spring each double the stake.
"""

from functools import lru_cache
from typing import ClassVar

from cardgames_tui.rules.cards import PACK_WITH_JOKERS, RANKS, SUITS, Card, Cards, Faces
from cardgames_tui.rules.doudizhu import auction, plays
from cardgames_tui.rules.doudizhu.board import SEATS, Board, Turn
from cardgames_tui.rules.doudizhu.clumped import clumped_pack
from cardgames_tui.rules.game import Game, Option, State, Steps, View, face_down, settled
from cardgames_tui.rules.refusal import Refusal
from cardgames_tui.rules.shuffle import Shuffler
from cardgames_tui.rules.values import (
    PASS,
    Action,
    Carry,
    Deal,
    Event,
    Hand,
    Outcome,
    Result,
    deal_round,
    put,
)

HAND_SIZE = 17
_UNSUITED = {rank: Card(rank) for rank in RANKS}
_FAMILY_NUMBERS = {family: number for number, family in enumerate(plays.FAMILIES)}


def tally_cards(cards: Cards) -> int:
    return sum([plays.ONE[card.rank] for card in cards])


def high_to_low(cards: Cards) -> Cards:
    return tuple(sorted(cards, key=lambda card: (-RANKS.index(card.rank), SUITS.find(card.suit))))


def pick(hand: Cards, wanted: int) -> Cards:
    """Cards from the hand with those ranks, in the hand's order."""
    picked: list[Card] = []
    for card in hand:
        one = plays.ONE[card.rank]
        if wanted & 15 * one:
            wanted -= one
            picked.append(card)
    return tuple(picked)


def _take(hand: Faces, wanted: Cards) -> tuple[Cards, Cards]:
    """Those of the wanted cards that are in the hand, and the rest of it."""
    taken, rest = [], list(filter(None, hand))
    for rank, suit in wanted:
        for place, card in enumerate(rest):
            if card.rank == rank and suit in ("", card.suit):
                taken.append(rest.pop(place))
                break
    return tuple(taken), tuple(rest)


@lru_cache(4096)
def playing(cards: int) -> Action:
    """The action for a tally. It names no suits, and so stands for any such cards in the hand."""
    unsuited = tuple([_UNSUITED[rank] for rank in plays.spell(cards)])
    return Action("play", None, unsuited) if cards else PASS


def require_beats(family: plays.Family, lead: plays.Family) -> None:
    if family.beats(lead):
        return
    if lead.is_bomb:
        raise Refusal("over_rocket" if lead.kind == "rocket" else "over_bomb")
    if (family.kind, family.length) == (lead.kind, lead.length):
        raise Refusal("too_low", kind=lead.kind)
    raise Refusal("other_kind", kind=lead.kind, count=lead.size)


class DouDiZhu(Game[Board]):
    """The rules of 斗地主, with bidding by points or by robbing."""

    id = module = "doudizhu"
    options: ClassVar[tuple[Option, ...]] = (
        Option("kitty", ("hidden", "open")),
        Option("bidding", ("points", "rob")),
        Option("doubling", ("off", "on")),
        Option("shuffle", ("full", "clumped")),
    )
    kinds = ("spring", "anti_spring", "rocket", "bomb")
    seats = range(SEATS, SEATS + 1)
    usual_seats = SEATS
    suits_count = False
    card_play_rules = ("variant", "shuffle", "wild")

    @property
    def pack(self) -> Cards:
        return PACK_WITH_JOKERS

    @property
    def fairly_shuffled(self) -> bool:
        return self.rules.get("shuffle") != "clumped"

    def deal(self, seats: int, carry: Carry, shuffler: Shuffler) -> Deal:
        if not self.fairly_shuffled:
            carry = carry._replace(pack=clumped_pack(shuffler, SEATS, HAND_SIZE))
        return super().deal(seats, carry, shuffler)

    def hand(self, cards: Cards) -> Hand:
        family = plays.classify(tally_cards(cards)).family
        return Hand(family.kind, (_FAMILY_NUMBERS[family],))

    def beats(self, hand: Hand, other: Hand) -> bool:
        return plays.FAMILIES[hand.strength[0]].beats(plays.FAMILIES[other.strength[0]])

    def start(self, deal: Deal, purses: tuple[int, ...]) -> Steps[Board]:
        hands = deal_round(deal.cards, SEATS, HAND_SIZE, deal.first)
        kitty = deal.cards[SEATS * HAND_SIZE :]
        board = Board(kitty=kitty if self["kitty"] == "open" else ())
        yield Event("deal"), State(deal, purses, board, hands, kitty, (deal.first,))

    def faces(self, state: State[Board], viewer: int, owner: int) -> Faces:
        board, hand = state.board, state.hands[owner]
        seen = viewer == owner or state.outcome or (owner == board.landlord and board.shown)
        return hand if seen else face_down(hand)

    def _offers(self, view: View[Board]) -> dict[Action, int]:
        return dict(auction.offers(view.board, view.seat, self["bidding"] == "rob"))

    def legal(self, view: View[Board]) -> list[Action]:
        if view.board.phase != "playing":
            purse = view.purses[view.seat]
            return [PASS, *(offer for offer, stake in self._offers(view).items() if stake <= purse)]
        hand, lead = tally_cards(view.known(view.seat)), view.board.lead
        found = plays.bare_plays_in(hand, lead.play.family if lead and lead.play else None)
        actions = [playing(cards) for _, cards in found]
        return [PASS, *actions] if lead else actions

    def check(self, view: View[Board], action: Action) -> None:
        if action in view.legal:
            return
        board, lead = view.board, view.board.lead
        if board.phase != "playing":
            if action in self._offers(view):
                raise Refusal("purse")
            if action.verb == "bid" and board.callers("bid"):
                raise Refusal("bid_low", bid=board.bid)
            raise Refusal("not_now")
        if action == PASS:
            raise Refusal("must_lead")
        if action[:2] != ("play", None):
            raise Refusal("not_now")
        if not action.cards:
            raise Refusal("no_cards")
        if len(_take(view.hands[view.seat], action.cards)[0]) < len(action.cards):
            raise Refusal("not_held")
        family = plays.classify(tally_cards(action.cards)).family
        if lead and lead.play:
            require_beats(family, lead.play.family)

    def cautious(self, view: View[Board]) -> Action | None:
        return None if view.board.phase == "playing" else PASS

    def without_auction(self, view: View[Board]) -> Action | None:
        if view.board.phase == "bidding" and view.seat == 0:
            return view.legal[1]
        return self.cautious(view)

    def perform(self, state: State[Board], seat: int, action: Action) -> Steps[Board]:
        if state.board.phase == "playing":
            return self._play(state, seat, action.cards)
        return self._call(state, seat, action)

    def _call(self, state: State[Board], seat: int, action: Action) -> Steps[Board]:
        board = state.board
        event = auction.as_event(board, seat, action, self["bidding"] == "rob")
        state = state.noting(calls=(*board.calls, event))
        if board.landlord is not None:
            yield event, self._open_play(state, board.landlord)
        elif (bidder := auction.next_bidder(state.board, state.deal.first)) is not None:
            yield event, state.asking(bidder)
        else:
            yield event, state.asking()
            yield from self._crown(state)

    def _crown(self, state: State[Board]) -> Steps[Board]:
        landlord, kitty = auction.highest_bidder(state.board), state.stock
        if landlord is None:
            yield settled(state, Outcome((Result(0),) * SEATS, self._carry(state), void=True))
            return
        hands = put(state.hands, landlord, state.hands[landlord] + kitty)
        state = state._replace(hands=hands, stock=()).noting(landlord=landlord, kitty=kitty)
        yield Event("landlord", landlord, cards=kitty), self._open_play(state, landlord)

    def _open_play(self, state: State[Board], landlord: int) -> State[Board]:
        doubler = auction.next_doubler(state.board, landlord) if self["doubling"] == "on" else None
        if doubler is None:
            return state.noting(phase="playing").asking(landlord)
        return state.noting(phase="doubling").asking(doubler)

    def _play(self, state: State[Board], seat: int, cards: Cards) -> Steps[Board]:
        deal, purses, board, hands, stock, _, _ = state
        play, to_act = None, ((seat + 1) % len(hands),)
        if cards:
            play, (cards, left) = plays.classify(tally_cards(cards)), _take(hands[seat], cards)
            hands = put(hands, seat, left)
        turns = (*board.turns, Turn(seat, cards, play))
        board = type(board)(board.phase, board.calls, board.landlord, board.kitty, turns)
        state = State(deal, purses, board, hands, stock, to_act if hands[seat] else ())
        if play is None:
            yield Event("pass", seat), state
            return
        kind = "bomb" if play.family.is_bomb else "play"
        yield Event(kind, seat, cards=cards, hand=play.family.kind), state
        if not hands[seat]:
            yield from self._settle(state, seat)

    def _settle(self, state: State[Board], winner: int) -> Steps[Board]:
        landlord = state.board.landlord
        players = [turn.seat for turn in state.board.turns if turn.play]
        if set(players) == {landlord} or players.count(landlord or 0) == 1:
            state = state.noting(spring="spring" if winner == landlord else "anti_spring")
            yield Event("spring", winner, hand=state.board.spring), state
        board, sign = state.board, 1 if winner == landlord else -1
        multiples = {s: board.multiple * board.doubling(s) for s in range(SEATS) if s != landlord}
        results = []
        for seat in range(SEATS):
            if seat == landlord:
                payment, role = sign * board.stake * sum(multiples.values()), "landlord"
                working = " + ".join(str(board.stake * each) for each in multiples.values())
            else:
                payment, role = -sign * board.stake * multiples[seat], "peasant"
                working = f"{board.stake} × {multiples[seat]}"
            feats = {
                turn.play.family.kind for turn in board.turns if turn.play and turn.seat == seat
            }
            feats.add(board.spring if payment > 0 else "")
            best = next((kind for kind in self.kinds if kind in feats), "")
            results.append(Result(payment, role, best, working))
        yield settled(state, Outcome(tuple(results), self._carry(state)))

    @staticmethod
    def _carry(state: State[Board]) -> Carry:
        return Carry((state.deal.first + 1) % SEATS)
