"""When the server collects its garbage."""

import asyncio
import gc
import time

QUIET_SECONDS = 2
MOST_VISITS_UNCOLLECTED = 40
LONGEST_UNCOLLECTED_SECONDS = 600
YOUNG_OBJECTS = 10_000  # at Python's 700, every visitor's canvas is searched over and over
NEVER = 10**9  # as a threshold for Python's own full collections


class GarbageCollector:
    """Runs full collections at quiet moments if it can, because each one stops everyone."""

    def __init__(self) -> None:
        self._last_input = 0.0
        self._last_collection = 0.0
        self._visits_ended = 0  # since the last collection

    def note_input(self) -> None:
        self._last_input = time.monotonic()

    def note_visit_ended(self) -> None:
        self._visits_ended += 1

    async def run(self) -> None:
        self._collect()
        gc.freeze()
        gc.set_threshold(YOUNG_OBJECTS, 1, NEVER)
        while True:
            await asyncio.sleep(1)
            if self._is_due():
                self._collect()

    def _is_due(self) -> bool:
        now = time.monotonic()
        if self._visits_ended >= MOST_VISITS_UNCOLLECTED:
            return True
        if self._visits_ended and now - self._last_input > QUIET_SECONDS:
            return True
        has_been_used = self._visits_ended > 0 or self._last_input > self._last_collection
        return has_been_used and now - self._last_collection > LONGEST_UNCOLLECTED_SECONDS

    def _collect(self) -> None:
        gc.collect()
        self._visits_ended, self._last_collection = 0, time.monotonic()
