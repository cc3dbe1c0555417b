"""Key to screen with 20 cards in hand, while the hard bot searches without a pause."""

import sys
import time
from random import Random
from threading import Thread

from benchmarks.launch import empty
from benchmarks.measure import percentile, read_until, report
from tests.terminals import Terminal

PRESSES = 400


def think_for_ever():
    from cardgames_tui import bots
    from tests.positions import game, random_round

    while True:
        for seed in range(20):
            played = random_round(game("doudizhu"), seed)
            for move in played.decisions(range(3)):
                bots.choose(played.before(move).view(played.moves[move].seat), "hard", Random(0))


def latencies(terminal):
    rng, times = Random(0), []
    for _ in range(PRESSES):
        time.sleep(0.03 + rng.random() / 30)
        began = time.perf_counter()
        terminal.send("\x1b[C")
        times.append(1000 * (read_until(terminal, "▲") - began))
    return percentile(times, 0.5), percentile(times, 0.99)


if sys.argv[1:]:
    from cardgames_tui.cli import main

    Thread(target=think_for_ever, daemon=True).start()
    main()
else:
    with empty() as app:
        app.wait_for("Round")
        _, baseline = latencies(app)
    flags = ["play", "doudizhu", "--name", "Ann", "--seed", "7", "--speed", "instant"]
    with Terminal(sys.executable, "-m", "benchmarks.keys", *flags) as app:
        app.wait_for("Bid to be")
        app.send("3")
        app.wait_for("20 left")
        app.read(1)
        middle, p99 = latencies(app)
    note = f"{p99 / baseline:.2f}× empty app ({baseline:.1f} ms); median {middle:.1f} ms"
    report("Key to screen, p99, a bot thinking", f"{p99:.1f} ms", note)
