"""Runs the bots off the event loop."""

import asyncio
import logging
import os
import signal
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from random import Random
from threading import Thread
from typing import TypeVar

from cardgames_tui.bots import review
from cardgames_tui.rules.game import AnyView
from cardgames_tui.rules.refusal import Refusal
from cardgames_tui.rules.round import Round

Answer = TypeVar("Answer")

# A thinking bot holds the interpreter for this long before a key press gets its turn.
SWITCH_SECONDS = 0.0005


def _search_thread() -> Executor:
    return ThreadPoolExecutor(1, "search")


def search_process() -> Executor:
    """On a thread, search would hold the interpreter lock that key presses need."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    return ProcessPoolExecutor(1, get_context("spawn"), _serve_parent)


def _serve_parent() -> None:
    """Set up a search process: it gives way to its parent, and never outlives it."""

    def follow() -> None:
        from multiprocessing import parent_process

        parent = parent_process()
        assert parent
        parent.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    Thread(target=follow, daemon=True).start()


class Thinker:
    """`hard` and reviews run apart. With `most_deep` such jobs under way, `normal` answers."""

    def __init__(
        self, make_deep: Callable[[], Executor] = _search_thread, most_deep: int | None = None
    ) -> None:
        self._quick = ThreadPoolExecutor(1, "bots")
        self._make_deep = make_deep
        self._deep: Executor | None = None  # started when first needed
        self._most_deep = most_deep
        self._deep_jobs: set[object] = set()

    @property
    def _busy(self) -> bool:
        return self._most_deep is not None and len(self._deep_jobs) >= self._most_deep

    async def _deeply(self, job: Callable[..., Answer], *args: object) -> Answer:
        deep = self._deep = self._deep or self._make_deep()
        try:
            # Counted until the job itself ends: one that nobody awaits any more still runs.
            running = deep.submit(job, *args)
            self._deep_jobs.add(running)
            running.add_done_callback(self._deep_jobs.discard)
            return await asyncio.wrap_future(running)
        except BrokenExecutor:
            if deep is self._deep:
                logging.getLogger(__name__).error("The search process died; starting another")
                self._deep = None
            raise Refusal("busy") from None

    async def think(
        self, job: Callable[[AnyView, str, Random], Answer], view: AnyView, level: str, rng: Random
    ) -> Answer:
        if level == "hard":
            try:
                if not self._busy:
                    return await self._deeply(job, view, level, rng)
            except Refusal:
                pass
            level = "normal"
        return await asyncio.wrap_future(self._quick.submit(job, view, level, rng))

    async def review(self, played: Round, seat: int) -> list[review.Judgement]:
        if self._busy:
            raise Refusal("busy")
        return await self._deeply(review.review, played, seat)

    def close(self) -> None:
        for executor in filter(None, (self._quick, self._deep)):
            executor.shutdown(wait=False, cancel_futures=True)
