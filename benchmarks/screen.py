"""What a terminal showed, and when."""

import time
from collections import deque
from math import inf

import pyte

COLUMNS, LINES = 80, 24


class Screen:
    """Notes when each piece of output arrives and emulates it later, outside what is timed."""

    def __init__(self):
        self._cells = pyte.Screen(COLUMNS, LINES)
        self._stream = pyte.ByteStream(self._cells)
        self._waiting = deque()
        self._arrived = 0.0  # of the last piece that was emulated

    @property
    def text(self):
        rows = (self._cells.buffer[y] for y in range(LINES))
        return "\n".join("".join(row[x].data for x in range(COLUMNS)) for row in rows)

    def add(self, data):
        self._waiting.append((time.perf_counter(), data))

    def first_moment(self, condition, since=0.0):
        """Emulate until the text meets the condition, and say when it did, or None if it hasn't."""
        while self._arrived < since or not condition(self.text):
            if not self._waiting:
                return None
            self._emulate_next()
        return self._arrived

    def catch_up(self, until=inf):
        while self._waiting and self._waiting[0][0] <= until:
            self._emulate_next()

    def next_arrival(self):
        """When the first output came that hasn't been emulated yet."""
        return self._waiting[0][0] if self._waiting else inf

    def _emulate_next(self):
        self._arrived, data = self._waiting.popleft()
        self._stream.feed(data)
