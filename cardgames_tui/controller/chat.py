"""What is said at a table."""

import time
from collections import deque

from cardgames_tui.controller.updates import Note
from cardgames_tui.rules.refusal import Refusal
from cardgames_tui.text.plain import harmless

LONGEST_CHAT = 120
NOTES_KEPT = 50
CHAT_BURST, CHAT_SECONDS = 5, 10


def chat_line(typed: str) -> str:
    """What was typed, made safe for other people's terminals."""
    line = harmless(typed)
    if len(line) > LONGEST_CHAT:
        raise Refusal("too_long", most=LONGEST_CHAT)
    return line


class Chat:
    """Keeps a table's latest notes, and limits how fast each person may add to them."""

    def __init__(self) -> None:
        self.notes: deque[Note] = deque(maxlen=NOTES_KEPT)
        self._recent: list[tuple[float, str]] = []  # when each line was said, and by whom

    def add(self, note: Note) -> None:
        self.notes.append(note)

    def count_line(self, key: str) -> None:
        """Refused if that person has said too much of late."""
        now = time.monotonic()
        self._recent = [(when, who) for when, who in self._recent if now - when < CHAT_SECONDS]
        if sum(who == key for _, who in self._recent) >= CHAT_BURST:
            raise Refusal("chat_rate", most=CHAT_BURST, seconds=CHAT_SECONDS)
        self._recent.append((now, key))
