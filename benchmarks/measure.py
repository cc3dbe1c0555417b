import os
import select
import time
from pathlib import Path


def report(what, figure, baseline=""):
    print(f"{what:<58} {figure:>14}   {baseline}", flush=True)


def percentile(samples, share):
    return sorted(samples)[min(len(samples) - 1, int(share * len(samples)))]


def megabytes(pid="self"):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def read_until(terminal, marker):
    """Raw, so that no time goes on emulating the terminal. Returns the moment it came."""
    output = b""
    while marker.encode() not in output:
        if not select.select([terminal], [], [], 30)[0]:
            raise TimeoutError(f"no {marker!r} in {output[-500:]!r}")
        output += os.read(terminal.fileno(), 65536)
    return time.perf_counter()
