"""Plays a table's frames one after another, at the player's speed. The table never waits for it."""

import time
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.timer import Timer

from cardgames_tui.controller.updates import Frame

if TYPE_CHECKING:
    from cardgames_tui.ui.table.felt_screen import FeltScreen

PACES = {"slow": 1.7, "normal": 1.0, "fast": 0.4, "instant": 0.0}
TICK_SECONDS = 0.05
BOT_SECONDS = 0.8
# On a busy server animations drop frames, so that key presses don't queue behind them.
EASY_LOAD, FULL_LOAD, SLOWEST_TICK_SECONDS = 0.2, 0.5, 0.6


def tick_seconds(load: float) -> float:
    """`load` is the share of its time that the event loop has lately been at work."""
    strain = min(1, max(0, load - EASY_LOAD) / (FULL_LOAD - EASY_LOAD))
    return TICK_SECONDS + strain * (SLOWEST_TICK_SECONDS - TICK_SECONDS)


class FramePlayer:
    def __init__(self, screen: "FeltScreen", on_change: Callable[[], None]) -> None:
        self._screen, self._on_change = screen, on_change
        self._queue: deque[Frame] = deque()
        self._timer: Timer | None = None
        self._since = 0.0  # when the frame in view came up, or its animation ended
        self._load, self._sampled = 0.0, (time.monotonic(), time.thread_time())

    @property
    def busy(self) -> bool:
        scene = self._screen.scene
        return bool(self._queue) or (scene is not None and scene.tick is not None)

    def add(self, frames: list[Frame]) -> None:
        if any(frame.past for frame in frames):
            self._queue.clear()
        elif frames and self._timer:  # they wait their turn, so nothing in view changes
            self._queue.extend(frames)
            return
        self._queue.extend(frames)
        self._advance()

    def skip(self, everything: bool = True) -> None:
        """Settle on the latest frame, or only finish the animation of this one."""
        while everything and self._queue:
            self._screen.show(self._queue.popleft())
        if self._screen.scene and (everything or self._screen.scene.tick is not None):
            self._screen.scene.tick, self._since = None, time.monotonic()
        self._advance()

    def _advance(self) -> None:
        if self._timer:
            self._timer.stop()
        wait = self._step()
        self._timer = self._screen.set_timer(wait, self._advance) if wait else None
        self._on_change()

    def _sample_load(self, now: float) -> float:
        then, worked = self._sampled
        if now - then >= SLOWEST_TICK_SECONDS:
            self._sampled = now, time.thread_time()
            self._load = (self._sampled[1] - worked) / (now - then)
        return self._load

    def _step(self) -> float:
        """Show all that is due. Returns the seconds until more is, or 0 if nothing is left."""
        profile, now = self._screen.room.profile, time.monotonic()
        pace = PACES[profile.settings.speed]
        while True:
            scene, coming = self._screen.scene, self._queue[0] if self._queue else None
            hurried = not pace or (coming is not None and coming.past)
            if scene and scene.tick is not None:
                scene.tick = (
                    scene.ticks() if hurried else int((now - self._since) / (TICK_SECONDS * pace))
                )
                if scene.tick < scene.ticks():
                    left = (scene.ticks() - scene.tick) * TICK_SECONDS * pace
                    return max(TICK_SECONDS, min(left, tick_seconds(self._sample_load(now))))
                scene.tick, self._since = None, now
            if coming is None:
                return 0
            if scene and not hurried:
                hold = scene.hold(scene.frame.event)
                if coming.mover is not None:  # people take their own time; bots are given some
                    hold = 0 if coming.names[coming.mover] else max(hold, BOT_SECONDS)
                if (wait := self._since + hold * pace - now) > 0.005:
                    return wait
            self._screen.show(self._queue.popleft())
            assert self._screen.scene
            animated = self._screen.scene.ticks() and not (hurried or profile.discreet)
            self._screen.scene.tick, self._since = 0 if animated else None, now
