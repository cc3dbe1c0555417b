"""Calling a player who may be looking at another window."""

from collections.abc import Callable

BELL, KEEP_TITLE, RESTORE_TITLE = "\a", "\x1b[22;2t", "\x1b[23;2t"
PLAIN_TITLE = "cardgames"  # for a terminal that can't put the old title back


def _title(text: str) -> str:
    return f"\x1b]2;{text}\x1b\\"


class TurnAlert:
    """Rings the terminal's bell once, and holds the window's title until it is cleared."""

    def __init__(self, write: Callable[[str], object]) -> None:
        self._write = write
        self._showing = False

    def show(self, title: str, ring: bool) -> None:
        if not self._showing:
            self._showing = True
            self._write(KEEP_TITLE + _title(title) + (BELL if ring else ""))

    def clear(self) -> None:
        if self._showing:
            self._showing = False
            self._write(_title(PLAIN_TITLE) + RESTORE_TITLE)
