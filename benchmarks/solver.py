"""Finding every winning move of the shipped puzzles, and of seeded deals of 13 cards a side."""

import time
from statistics import median

from benchmarks.measure import megabytes, report
from cardgames_tui.bots.doudizhu import puzzles
from cardgames_tui.bots.doudizhu.solver import Ending, Solver
from cardgames_tui.rules.cards import PACK_WITH_JOKERS
from cardgames_tui.rules.doudizhu.game import tally_cards
from cardgames_tui.rules.refusal import Refusal
from cardgames_tui.rules.shuffle import Shuffler

DEALS = 50


def dealt(seed, size):
    pack = Shuffler(seed).shuffled(PACK_WITH_JOKERS)
    return Ending(tally_cards(pack[:size]), tally_cards(pack[size : 2 * size]))


def seconds(ending):
    began = time.process_time()
    Solver().winning_moves(ending)
    return time.process_time() - began


def time_all(what, endings):
    times = list(map(seconds, endings))
    report(f"Solving {what}, median", f"{median(times):.3f} s", f"at worst {max(times):.2f} s")


time_all("the ladder", [puzzle.ending for puzzle in puzzles.ladder()])
time_all(f"{DEALS} deals of 13 cards a side", [dealt(seed, 13) for seed in range(DEALS)])
for seed in range(DEALS):
    solver, before, began = Solver(), megabytes(), time.process_time()
    try:
        solver.winning_moves(dealt(seed, 20))
    except Refusal:
        took = f"{time.process_time() - began:.1f} s"
        report("Reaching the limit on work", took, f"{megabytes() - before:.0f} MB more memory")
        break
