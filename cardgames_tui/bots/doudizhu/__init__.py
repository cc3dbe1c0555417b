"""The 斗地主 bots: `easy` is written by hand, `normal` is the network, `hard` adds search."""

from random import Random

from cardgames_tui.bots.bot import Advice, Bot, LineProtocol
from cardgames_tui.bots.doudizhu.position import Position
from cardgames_tui.bots.doudizhu.reasons import reason
from cardgames_tui.bots.doudizhu.strategy import best_bid, strategy_for
from cardgames_tui.rules.doudizhu import auction
from cardgames_tui.rules.doudizhu.board import Board
from cardgames_tui.rules.doudizhu.game import playing, tally_cards
from cardgames_tui.rules.game import View
from cardgames_tui.rules.values import PASS, Action

# The chance of winning at which each call is made.
CALL_AT, ROB_AT, DOUBLE_AT, SHOW_AT = 0.45, 0.55, 0.65, 0.93
PEASANTS_CAUTION = 0.1  # a peasant needs more to double, since the landlord chose to bid
HINTS = 4


def _role(view: View[Board]) -> int:
    """While nobody is the landlord, a seat weighs being it."""
    landlord = view.board.landlord
    return 0 if landlord is None else (view.seat - landlord) % 3


def _opening_chance(view: View[Board], level: str, rng: Random) -> float:
    hand, kitty = tally_cards(view.known(view.seat)), tally_cards(view.board.kitty)
    return strategy_for(level).opening_chance(hand, _role(view), kitty, rng)


def _call(view: View[Board], level: str, rng: Random) -> Action:
    board, hand = view.board, tally_cards(view.known(view.seat))
    if view.legal[-1].verb == "bid":
        bid = best_bid(hand, tally_cards(board.kitty), [c.amount for c in board.calls], level, rng)
        return Action("bid", min(bid, view.legal[-1].amount or 0)) if bid else PASS
    chance = _opening_chance(view, level, rng)
    needs = {
        auction.SHOW_HAND: SHOW_AT,
        auction.DOUBLE: DOUBLE_AT + PEASANTS_CAUTION if _role(view) else DOUBLE_AT,
        auction.ROB: ROB_AT,
        auction.CALL: CALL_AT,
    }
    return next((call for call in needs if call in view.legal and chance >= needs[call]), PASS)


def advise(view: View[Board], level: str, rng: Random) -> list[Advice]:
    if view.board.phase != "playing":
        return [Advice(_call(view, level, rng), _opening_chance(view, level, rng))]
    position = Position.seen_in(view)
    chances = dict(strategy_for(level).ranked(position, level, rng)[:HINTS])
    unsearched = [cards for cards, chance in chances.items() if chance is None]
    if unsearched and level != "easy":  # which gives no hints at a table, and has no network
        from cardgames_tui.bots.doudizhu import learned

        chances.update(learned.rough_chances(position, unsearched, rng))
    return [Advice(playing(cards), chance) for cards, chance in chances.items()]


def choose(view: View[Board], level: str, rng: Random) -> Action:
    if view.board.phase != "playing":
        return _call(view, level, rng)
    best, _ = strategy_for(level).ranked(Position.seen_in(view), level, rng)[0]
    return playing(best)


def appraise(view: View[Board], taken: Action, rng: Random) -> dict[Action, float]:
    from cardgames_tui.bots.doudizhu import learned

    if view.board.phase != "playing":
        return {}
    chances = learned.chances(Position.seen_in(view), tally_cards(taken.cards), rng)
    return {
        taken if cards == tally_cards(taken.cards) else playing(cards): chance
        for cards, chance in chances.items()
    }


def _line_protocol() -> LineProtocol:
    from cardgames_tui.bots.doudizhu import engine, outside

    return LineProtocol(engine.answer, outside.OutsideEngine)


BOT: Bot[Board] = Bot(choose, advise, reason, appraise, line_protocol=_line_protocol)
