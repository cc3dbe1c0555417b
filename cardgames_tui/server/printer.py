"""The host's standard output, which the room must never wait for."""

from collections.abc import Callable
from contextlib import suppress
from queue import Full, Queue
from threading import Thread

MOST_WAITING = 2000
LAST_LINES_SECONDS = 1

Echo = Callable[[str], object]  # prints a message for the host, however long that takes


class Printer:
    """Prints lines on a thread of its own, and drops those for which too many are waiting."""

    def __init__(self, echo: Echo) -> None:
        self._echo = echo
        self._waiting: Queue[str | None] = Queue(MOST_WAITING)
        self._thread: Thread | None = None

    def start(self, banner: str) -> None:
        """Lines that came sooner follow the banner, because scripts read its first line."""
        self._thread = Thread(target=self._print_all, args=(banner,), name="printer", daemon=True)
        self._thread.start()

    def offer(self, line: str) -> bool:
        """Whether there was room for it."""
        try:
            self._waiting.put_nowait(line)
        except Full:
            return False
        return True

    def close(self) -> None:
        if self._thread:
            with suppress(Full):
                self._waiting.put_nowait(None)
            self._thread.join(LAST_LINES_SECONDS)

    def _print_all(self, banner: str) -> None:
        self._echo(banner)
        while (line := self._waiting.get()) is not None:
            self._echo(line)
