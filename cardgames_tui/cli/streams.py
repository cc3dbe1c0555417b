"""The standard streams, which may be closed, full or in any encoding."""

import errno
import io
import os
import sys
from typing import TextIO

from cardgames_tui.rules.refusal import Refusal


def prepare() -> None:
    """Python leaves a closed stream as None. Give it a stand-in, so that no command need check.

    Those for input and output are opened the wrong way round, to fail when they are used.
    """
    stand_ins = (
        ("stdin", os.O_WRONLY, "r"),
        ("stdout", os.O_RDONLY, "w"),
        ("stderr", os.O_WRONLY, "w"),
    )
    for name, access, mode in stand_ins:
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, access), mode, encoding="utf-8"))
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def second_stdout() -> TextIO:
    """For a thread that may be blocked in a write when Python flushes `sys.stdout` to exit."""
    output = sys.stdout
    return os.fdopen(
        output.fileno(), "w", encoding=output.encoding, errors="replace", closefd=False
    )


def discard(stream: TextIO) -> None:
    """Drop what a failed stream still holds, or Python would report it again as it exits."""
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), stream.fileno())


def failure(error: OSError) -> Refusal:
    if error.errno == errno.EBADF:
        return Refusal("stream_closed")
    return Refusal("stream_failed", cause=error)
