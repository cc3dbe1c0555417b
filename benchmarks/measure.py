"""Taking figures, and printing them."""

import os
from pathlib import Path


def report(what, figure, baseline=""):
    print(f"{what:<58} {figure:>14}   {baseline}", flush=True)


def report_against(what, ours, theirs, digits):
    """A time in milliseconds, beside that of the checkout that AGAINST names."""
    note = f"{ours / theirs:.2f}× {os.environ['AGAINST']} ({theirs:.{digits}f} ms)"
    report(f"Against the other checkout: {what}", f"{ours:.{digits}f} ms", note)


def percentile(samples, share):
    return sorted(samples)[min(len(samples) - 1, int(share * len(samples)))]


def megabytes(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
