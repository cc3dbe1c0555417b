"""The 斗地主 bots: `easy` is written by hand, `normal` is the network, `hard` adds search."""

from importlib import import_module
from random import Random
from typing import Protocol, cast

from cardgames_tui.bots import Advice
from cardgames_tui.bots.doudizhu.position import Position
from cardgames_tui.rules.doudizhu import auction
from cardgames_tui.rules.doudizhu.board import Board
from cardgames_tui.rules.doudizhu.game import playing, tally
from cardgames_tui.rules.game import View
from cardgames_tui.rules.values import PASS, Action

# The chance of winning as landlord at which each bid pays, and at which doubling does.
BID_AT = {3: 0.56, 2: 0.52, 1: 0.47}
CALL_AT, ROB_AT, DOUBLE_AT, SHOW_AT = 0.5, 0.6, 0.65, 0.93
HINTS = 4


class Mind(Protocol):
    def ranked(self, position: Position, level: str, rng: Random) -> list[tuple[int, float | None]]:
        """Tallies to play, best first, each with its winning chance where that is known."""

    def opening_chance(self, hand: int, role: int, kitty: int, rng: Random) -> float:
        """The winning chance before the first lead. `kitty` is 0 while it is hidden."""


def mind(level: str) -> Mind:
    """Imported on demand, so that `easy` and the screens never wait for numpy."""
    return cast(Mind, import_module(f"{__name__}.{'by_hand' if level == 'easy' else 'learned'}"))


def best_bid(hand: int, kitty: int, highest: int, level: str, rng: Random) -> int:
    chance = mind(level).opening_chance(hand, 0, kitty, rng)
    # Every point that a rival has bid says that the missing high cards lie together.
    chance -= 0.03 * highest
    return next((bid for bid, needed in BID_AT.items() if chance >= needed and bid > highest), 0)


def _call(view: View[Board], level: str, rng: Random) -> Action:
    board, hand = view.board, tally(view.known(view.seat))
    if view.legal[-1].verb == "bid":
        bid = best_bid(hand, tally(board.kitty), board.bid, level, rng)
        return Action("bid", min(bid, view.legal[-1].amount or 0)) if bid else PASS
    role = 0 if board.landlord is None else (view.seat - board.landlord) % 3
    chance = mind(level).opening_chance(hand, role, tally(board.kitty), rng)
    needs = {
        auction.SHOW_HAND: SHOW_AT,
        auction.DOUBLE: DOUBLE_AT + 0.1 * bool(role),  # the landlord chose to bid
        auction.ROB: ROB_AT,
        auction.CALL: CALL_AT,
    }
    return next((call for call in needs if call in view.legal and chance >= needs[call]), PASS)


def advise(view: View[Board], level: str, rng: Random) -> list[Advice]:
    if view.board.phase != "playing":
        return [Advice(_call(view, level, rng))]
    ranked = mind(level).ranked(Position.seen_in(view), level, rng)
    return [Advice(playing(cards), chance) for cards, chance in ranked[:HINTS]]


def choose(view: View[Board], level: str, rng: Random) -> Action:
    return advise(view, level, rng)[0].action


def appraise(view: View[Board], taken: Action, rng: Random) -> dict[Action, float]:
    from cardgames_tui.bots.doudizhu import learned

    if view.board.phase != "playing":
        return {}
    chances = learned.chances(Position.seen_in(view), tally(taken.cards), rng)
    return {
        taken if cards == tally(taken.cards) else playing(cards): chance
        for cards, chance in chances.items()
    }
