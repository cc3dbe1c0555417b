"""Work that a table or the room does in the background."""

import asyncio
from collections.abc import Coroutine
from contextvars import Context


class Tasks:
    """Keeps tasks alive while they run, so that they can be cancelled together."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def start(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        # An empty context, or the task would belong to whichever app's key press caused it.
        task = asyncio.get_running_loop().create_task(work, context=Context())
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return task

    def cancel(self) -> None:
        for task in self._running:
            task.cancel()
