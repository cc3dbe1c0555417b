"""Key to screen with 20 cards in hand, while the hard bot searches without a pause."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from random import Random
from threading import Event
from typing import NamedTuple

from benchmarks.measure import cpu_seconds, percentile, report, report_against
from benchmarks.programs import checkouts, empty_app
from benchmarks.rounds import game, random_round
from cardgames_tui import bots
from cardgames_tui.controller.bot_runner import search_process

PRESSES = 400
RIGHT = "\x1b[C"


class KeyCost(NamedTuple):
    """What one key costs, in milliseconds."""

    median: float
    p99: float
    processor: float


def think_through(seed):
    played = random_round(game("doudizhu"), seed)
    for move in played.decisions(range(3)):
        bots.choose(played.before(move).view(played.moves[move].seat), "hard", Random(0))


@contextmanager
def bot_thinking():
    """In the kind of process where the program does its own searching."""
    stopped = Event()

    def keep_busy(searcher):
        seed = 0
        while not stopped.is_set():
            searcher.submit(think_through, seed).result()
            seed += 1

    with search_process() as searcher, ThreadPoolExecutor(1) as thread:
        thinking = thread.submit(keep_busy, searcher)
        try:
            yield
        finally:
            stopped.set()
        thinking.result()


def time_key(terminal):
    terminal.read(0)  # whatever is left of the last frame is no answer to this key
    began = time.perf_counter()
    terminal.send(RIGHT)
    return 1000 * (terminal.wait_for_output() - began)


def key_costs(terminals):
    """Interleaved, so that a noisy moment falls on all alike."""
    rng, times = Random(0), {terminal: [] for terminal in terminals}
    before = {terminal: cpu_seconds(terminal.process.pid) for terminal in terminals}
    for _ in range(PRESSES):
        for terminal in terminals:
            times[terminal].append(time_key(terminal))
            time.sleep(0.03 + rng.random() / 30)
    return [
        KeyCost(
            percentile(times[terminal], 0.5),
            percentile(times[terminal], 0.99),
            1000 * (cpu_seconds(terminal.process.pid) - before[terminal]) / PRESSES,
        )
        for terminal in terminals
    ]


@contextmanager
def landlord_to_lead(checkout):
    with checkout.play("doudizhu", "--seed", "7") as terminal:
        terminal.wait_for("Bid to be")
        terminal.send("3")
        terminal.wait_for("20 left")
        terminal.settle(1)
        yield terminal


def main():
    with empty_app() as app:
        app.wait_for("Round")
        app.settle(1)
        [empty] = key_costs([app])
    with ExitStack() as stack:
        stack.enter_context(bot_thinking())
        tables = [stack.enter_context(landlord_to_lead(checkout)) for checkout in checkouts()]
        table, *others = key_costs(tables)
    note = f"{table.p99 / empty.p99:.2f}× empty app ({empty.p99:.1f} ms); "
    note += f"median {table.median:.1f} ms ({empty.median:.1f})"
    report("Key to screen, p99, a bot thinking", f"{table.p99:.1f} ms", note)
    note = f"{table.processor / empty.processor:.2f}× empty app ({empty.processor:.2f} ms)"
    report("Processor time for a key", f"{table.processor:.2f} ms", note)
    for other in others:
        report_against("key to screen, median", table.median, other.median, digits=2)
        report_against("key to screen, p99", table.p99, other.p99, digits=2)
        report_against("processor time for a key", table.processor, other.processor, digits=2)


if __name__ == "__main__":
    main()
