"""同花顺: look first, then raise a hand that beats most."""

from random import Random

from cardgames_tui.bots.bot import Advice, Bot, Reason
from cardgames_tui.bots.threecard_odds import percentile, winning_chance
from cardgames_tui.rules.game import View
from cardgames_tui.rules.threecard import RAISE, REVEAL, Board
from cardgames_tui.rules.values import Action

LARGEST_STAKE = {"easy": 20, "normal": 50, "hard": 100}


def choose(view: View[Board], level: str, rng: Random) -> Action:
    if view.legal[0].verb == "turn":
        return view.legal[0]
    ahead = percentile(view.game, view.known(view.seat)) > 0.5
    wants_more = ahead and view.board.stakes[view.seat] < LARGEST_STAKE[level]
    return RAISE if wants_more and RAISE in view.legal else REVEAL


def advise(view: View[Board], level: str, rng: Random) -> list[Advice]:
    chance = winning_chance(view.game, view.known(view.seat))
    if view.legal[0].verb == "turn":
        return [Advice(view.legal[0], chance)]
    return [Advice(RAISE if chance > 0.5 and RAISE in view.legal else REVEAL, chance)]


def reason(view: View[Board], action: Action) -> Reason:
    if action.verb == "turn":
        return Reason("free_look")
    if action == RAISE:
        return Reason("beats_most", hand=view.game.hand(view.known(view.seat)).kind)
    return Reason("beats_few" if RAISE in view.legal else "cannot_raise")


BOT: Bot[Board] = Bot(choose, advise, reason)
