"""跑得快: a hand-written player, and the reasons for its hints."""

from random import Random

from cardgames_tui.bots.bot import Advice, Bot
from cardgames_tui.bots.paodekuai import by_hand
from cardgames_tui.bots.paodekuai.reasons import reason
from cardgames_tui.rules.game import View
from cardgames_tui.rules.paodekuai.board import Board
from cardgames_tui.rules.values import Action

HINTS = 3


def choose(view: View[Board], level: str, rng: Random) -> Action:
    return by_hand.ranked(view)[0]


def advise(view: View[Board], level: str, rng: Random) -> list[Advice]:
    return [Advice(action) for action in by_hand.ranked(view)[:HINTS]]


BOT: Bot[Board] = Bot(choose, advise, reason)
