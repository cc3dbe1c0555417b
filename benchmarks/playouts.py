"""Random 斗地主 games through the rules package, and through RLCard's."""

import time
from random import Random

from rlcard.games.doudizhu.game import DoudizhuGame

from benchmarks.measure import report
from cardgames_tui.bots import arena
from cardgames_tui.rules.shuffle import Shuffler
from cardgames_tui.rules.values import Carry
from tests.positions import game

GAMES = 500
RULES, rng = game("doudizhu"), Random(0)


def ours(number):
    players = [arena.without_auction(arena.named(RULES, "random"))] * 3
    arena.play_round(RULES, RULES.deal(3, Carry(), Shuffler(number)), players, rng)


def rlcards(number):
    played = DoudizhuGame()
    state, _ = played.init_game()
    while not played.is_over():
        state, _ = played.step(rng.choice(state["actions"]))


def rate(play):
    began = time.perf_counter()
    for number in range(GAMES):
        play(number)
    return GAMES / (time.perf_counter() - began)


mine, theirs = rate(ours), rate(rlcards)
report("Random 斗地主 games a second", f"{mine:.0f}", f"{mine / theirs:.2f}× RLCard ({theirs:.0f})")
