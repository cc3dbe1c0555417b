"""From starting the command to the first frame of a table, and then what an idle one does."""

import sys
import time
from statistics import median

from benchmarks.measure import cpu_seconds, read_until, report
from tests.support.terminals import Terminal, play

RUNS = 15
IDLE_SECONDS = 10


def empty():
    return Terminal(sys.executable, "-m", "benchmarks.empty_app")


def first_frame(start):
    began = time.perf_counter()
    with start() as terminal:
        return read_until(terminal, "Round") - began


def medians(*starts):
    """Interleaved, so that a noisy moment falls on all alike. In milliseconds."""
    runs = [[first_frame(start) for start in starts] for _ in range(RUNS + 1)]
    return [1000 * median(times) for times in zip(*runs[1:], strict=True)]


def idling(terminal):
    with terminal:
        terminal.wait_for("Round")
        terminal.read(2)
        before = cpu_seconds(terminal.process.pid)
        output = terminal.read(IDLE_SECONDS)
        share = (cpu_seconds(terminal.process.pid) - before) / IDLE_SECONDS
    return f"{len(output)} B, {share:.1%}"


if __name__ == "__main__":
    baseline, table = medians(empty, lambda: play("doudizhu"))
    report(
        "Launch to a 斗地主 table",
        f"{table:.0f} ms",
        f"{table / baseline:.2f}× empty app ({baseline:.0f} ms)",
    )
    report(
        f"Idle for {IDLE_SECONDS} s: output, CPU",
        idling(play("doudizhu")),
        f"empty app {idling(empty())}",
    )
