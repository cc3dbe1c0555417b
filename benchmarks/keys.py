"""Key to screen with 20 cards in hand, while the hard bot searches without a pause."""

import sys
import time
from random import Random

from benchmarks.launch import empty
from benchmarks.measure import percentile, read_until, report
from tests.support.terminals import Terminal

PRESSES = 400


def think_for_ever():
    from cardgames_tui import bots
    from tests.support.positions import game, random_round

    while True:
        for seed in range(20):
            played = random_round(game("doudizhu"), seed)
            for move in played.decisions(range(3)):
                bots.choose(played.before(move).view(played.moves[move].seat), "hard", Random(0))


def latencies(terminal):
    rng, times = Random(0), []
    for _ in range(PRESSES):
        time.sleep(0.03 + rng.random() / 30)
        terminal.read(0)  # whatever is left of the last frame is no answer to this key
        began = time.perf_counter()
        terminal.send("\x1b[C")
        times.append(1000 * (read_until(terminal, "▲") - began))
    return percentile(times, 0.5), percentile(times, 0.99)


if __name__ == "__main__" and sys.argv[1:]:
    from cardgames_tui.cli import main
    from cardgames_tui.controller.bot_runner import search_process

    search_process().submit(think_for_ever)  # where the program does its own searching
    main()
elif __name__ == "__main__":
    with empty() as app:
        app.wait_for("Round")
        usual, baseline = latencies(app)
    flags = ["play", "doudizhu", "--name", "Ann", "--seed", "7", "--speed", "instant"]
    with Terminal(sys.executable, "-m", "benchmarks.keys", *flags) as app:
        app.wait_for("Bid to be")
        app.send("3")
        app.wait_for("20 left")
        app.read(1)
        middle, p99 = latencies(app)
    note = f"{p99 / baseline:.2f}× empty app ({baseline:.1f} ms); "
    note += f"median {middle:.1f} ms ({usual:.1f})"
    report("Key to screen, p99, a bot thinking", f"{p99:.1f} ms", note)
