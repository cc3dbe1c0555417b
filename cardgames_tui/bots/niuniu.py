"""牛牛: bets are made blind at even odds, so only purse and character decide them."""

from random import Random

from cardgames_tui.bots.bot import Advice, Bot, Reason
from cardgames_tui.bots.purse import bet_in_character
from cardgames_tui.rules.game import View
from cardgames_tui.rules.niuniu import Board
from cardgames_tui.rules.values import Action

PRUDENT_SHARE = 0.03  # of the purse: several ×6 losses in a row would still leave some


def choose(view: View[Board], level: str, rng: Random) -> Action:
    return bet_in_character(view, rng)


def advise(view: View[Board], level: str, rng: Random) -> list[Advice]:
    prudent = view.purses[view.seat] * PRUDENT_SHARE
    return [Advice(min(view.legal, key=lambda action: abs((action.amount or 0) - prudent)))]


def reason(view: View[Board], action: Action) -> Reason:
    return Reason(
        "share_of_purse", max(1, round(100 * (action.amount or 0) / view.purses[view.seat]))
    )


BOT: Bot[Board] = Bot(choose, advise, reason)
