"""From starting the command to the first frame of a table, and then what an idle one does."""

import time
from functools import partial
from statistics import median

from benchmarks.measure import cpu_seconds, report, report_against
from benchmarks.programs import THIS, checkouts, empty_app

RUNS = 15
IDLE_SECONDS = 10


def first_frame(start):
    began = time.perf_counter()
    with start() as terminal:
        return terminal.wait_for("Round") - began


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
    return f"{output} B, {share:.1%}"


def main():
    tables = [partial(checkout.play, "doudizhu") for checkout in checkouts()]
    baseline, table, *others = medians(empty_app, *tables)
    report(
        "Launch to a 斗地主 table",
        f"{table:.0f} ms",
        f"{table / baseline:.2f}× empty app ({baseline:.0f} ms)",
    )
    for other in others:
        report_against("launch", table, other, digits=0)
    report(
        f"Idle for {IDLE_SECONDS} s: output, CPU",
        idling(THIS.play("doudizhu")),
        f"empty app {idling(empty_app())}",
    )


if __name__ == "__main__":
    main()
