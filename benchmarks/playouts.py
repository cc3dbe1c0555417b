"""Random 斗地主 games through the rules package and through RLCard's, with a view and its
legal moves at every turn."""

import time
from random import Random

from rlcard.games.doudizhu.game import DoudizhuGame

from benchmarks.measure import report
from benchmarks.rounds import game
from cardgames_tui.rules.shuffle import Shuffler
from cardgames_tui.rules.values import Carry

GAMES = 2000
RULES, rng = game("doudizhu"), Random(0)


def ours(number):
    [(_, state)] = RULES.start(RULES.deal(3, Carry(), Shuffler(number)), (1000,) * 3)
    while state.to_act:
        view = RULES.view(state, state.to_act[0])
        action = (
            rng.choice(view.legal) if view.board.calls else view.legal[-1]
        )  # RLCard has no bids
        _, state = RULES.apply(state, view, action)[-1]


def rlcards(number):
    played = DoudizhuGame()
    state, _ = played.init_game()
    while not played.is_over():
        state, _ = played.step(rng.choice(state["actions"]))


def seconds(play, number):
    began = time.perf_counter()
    play(number)
    return time.perf_counter() - began


times = [(seconds(ours, number), seconds(rlcards, number)) for number in range(GAMES)]
mine, theirs = (GAMES / sum(column) for column in zip(*times, strict=True))
report("Random 斗地主 games a second", f"{mine:.0f}", f"{mine / theirs:.2f}× RLCard ({theirs:.0f})")
