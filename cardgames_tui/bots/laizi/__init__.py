"""The 癞子 bot: rules of thumb, the same at every level. It bids as 斗地主's `easy` does."""

from collections import Counter
from random import Random

from cardgames_tui.bots.bot import Advice, Bot, Reason
from cardgames_tui.bots.doudizhu import calls, reasons
from cardgames_tui.bots.doudizhu.grouping import group
from cardgames_tui.rules.doudizhu.board import Board
from cardgames_tui.rules.game import View
from cardgames_tui.rules.laizi.game import declaring, lead_in
from cardgames_tui.rules.laizi.readings import plays_in, split
from cardgames_tui.rules.shedding.plays import Family
from cardgames_tui.rules.shedding.tallies import tally_cards
from cardgames_tui.rules.values import PASS, Action

HINTS = 4
KICKER_CHOICES = 3  # the first few for each body, which are the lowest and spare the wilds
WORTH_OF_A_WILD = 1.3  # in leads, as a grouping's burden is


def _burden(hand: int, wild: str) -> float:
    naturals, wilds = split(hand, wild)
    return group(naturals).burden - WORTH_OF_A_WILD * wilds


def _rivals_left(view: View[Board]) -> list[int]:
    landlord = view.board.landlord
    rivals = [seat for seat in range(view.seats) if (seat == landlord) != (view.seat == landlord)]
    return [len(view.hands[seat]) for seat in rivals]


def _partner_leads(view: View[Board]) -> bool:
    lead = view.board.lead
    return lead is not None and view.board.landlord not in (view.seat, lead.seat)


def _bonus(view: View[Board], family: Family) -> float:
    """What a play is worth besides the hand that it leaves."""
    lead, rivals_left = view.board.lead, _rivals_left(view)
    if lead is None:
        may_be_their_last = family.size in rivals_left and family.size <= 2
        return 0.1 * family.rank - 3 if may_be_their_last else -0.1 * family.rank
    if _partner_leads(view):
        return -0.9
    theirs = len(view.hands[lead.seat])
    return 5.0 if theirs <= 2 else 1.5 if theirs <= 6 else 0.65


def _ranked(view: View[Board]) -> list[Action]:
    hand, wild, lead = tally_cards(view.known(view.seat)), view.board.wild, lead_in(view.board)
    scores, tried = {PASS: 0.0} if lead else {}, Counter[Family]()
    burden = _burden(hand, wild)
    for family, cards in plays_in(hand, wild, lead):
        tried[family] += 1
        if cards == hand:
            scores[declaring(family, cards, wild)] = 100 + family.is_bomb
        elif tried[family] <= KICKER_CHOICES:
            gain = burden - _burden(hand - cards, wild) + _bonus(view, family)
            scores[declaring(family, cards, wild)] = gain
    return sorted(scores, key=lambda action: -scores[action])


def advise(view: View[Board], level: str, rng: Random) -> list[Advice]:
    if view.board.phase != "playing":
        return [Advice(calls.call_at(calls.opening_chance(view, "easy", rng), view, "easy"))]
    return [Advice(action) for action in _ranked(view)[:HINTS]]


def choose(view: View[Board], level: str, rng: Random) -> Action:
    return advise(view, level, rng)[0].action


def reason(view: View[Board], action: Action) -> Reason:
    if view.board.phase != "playing":
        return reasons.reason(view, action)
    if view.legal == (PASS,):
        return Reason("cannot_beat")
    if action == PASS and _partner_leads(view):
        return Reason("partner_leads")
    rest = tally_cards(view.known(view.seat)) - tally_cards(action.cards)
    if not rest:
        return Reason("goes_out")
    naturals, _ = split(rest, view.board.wild)
    plays = max(1, len(group(naturals).groups))
    return Reason("plays_kept" if action == PASS else "plays_left", plays)


BOT: Bot[Board] = Bot(choose, advise, reason)
