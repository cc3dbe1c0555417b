"""The base of every screen: it paints a canvas, and turns keys and clicks into commands."""

import time
from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, ClassVar, cast

from rich.color import ColorSystem
from textual import events
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip

from cardgames_tui.rules.cards import fold
from cardgames_tui.rules.refusal import Refusal
from cardgames_tui.text import Words
from cardgames_tui.text.plain import harmless
from cardgames_tui.ui.drawing import chrome
from cardgames_tui.ui.drawing.canvas import Canvas, Span, as_output, as_strip
from cardgames_tui.ui.drawing.chrome import Command

if TYPE_CHECKING:
    from cardgames_tui.ui.app import CardRoom
    from cardgames_tui.ui.text_box import Entry

SMALLEST = (80, 24)
DOUBLE_PRESS_SECONDS = 0.5
_SAME_KEYS = {"": "space", "、": "/", "=": "+", "_": "-", "ctrl+j": "enter", "ctrl+h": "backspace"}


def key_name(event: events.Key) -> str:
    key = fold(event.character or "") if event.is_printable and "+" not in event.key else event.key
    return _SAME_KEYS.get(key, key)


class CanvasScreen(Screen[None], inherit_bindings=False):
    ALLOW_SELECT: ClassVar[bool] = False

    def __init__(self) -> None:
        super().__init__()
        self.notice: Refusal | str = ""  # shown over the key bar until the next key
        self.entry: Entry | None = None
        self._canvas: Canvas | None = None
        self._stale = True
        self._on_display = False  # Textual has drawn it at its present size
        self._dragged_over: object = None

    # What a screen supplies.

    def heading(self) -> str:
        raise NotImplementedError

    def facts(self) -> Sequence[Span]:
        return ()

    def paint(self, canvas: Canvas, area: Region) -> None:
        raise NotImplementedError

    def commands(self) -> list[Command]:
        return []

    def press(self, key: str) -> None:
        """A key that no command took."""

    def scroll_by(self, lines: int) -> None:
        """The mouse wheel."""

    def drag(self, start: object, end: object) -> None:
        """The pointer has moved from one tagged hit to another with the button down."""

    def back(self) -> None:
        if self.is_active:
            self.app.pop_screen()

    # What it gets.

    @property
    def room(self) -> "CardRoom":
        return cast("CardRoom", self.app)

    @property
    def words(self) -> Words:
        return self.room.profile.words

    @property
    def too_small(self) -> bool:
        return self.app.size.width < SMALLEST[0] or self.app.size.height < SMALLEST[1]

    @property
    def canvas(self) -> Canvas:
        if self._stale or self._canvas is None:
            self._stale = False
            self._show(self._painted())
        assert self._canvas
        return self._canvas

    def redraw(self) -> None:
        """Paint again once the waiting input has been dealt with."""
        self._stale = True
        self.check_idle()

    def attempt(self, run: Callable[[], object]) -> None:
        try:
            run()
        except Refusal as refusal:
            self.refuse(refusal)
        self.redraw()

    def refuse(self, refusal: Refusal) -> None:
        self.notice = refusal

    def later(self, work: Callable[[], Awaitable[object]], group: str = "work") -> None:
        """Run something slow without holding up the keys. The same again meanwhile is ignored."""

        async def run() -> None:
            try:
                await work()
            except Refusal as refusal:
                self.refuse(refusal)
            self.redraw()

        if not any(w.node is self and w.group == group and not w.is_finished for w in self.workers):
            self.run_worker(run, group=group)  # type: ignore[arg-type]

    def open_entry(self, text: str, done: Callable[[str], object]) -> None:
        """`paint` then says where it goes, with `place_entry`."""
        from cardgames_tui.ui.text_box import Entry

        if self.entry is None and self.is_attached:  # a visitor can hang up at any moment
            self.entry = Entry(text, done)
            self.mount(self.entry)
            self.set_focus(self.entry)

    def place_entry(self, area: Region) -> None:
        if self.entry and self.entry.region != area:
            self.entry.styles.offset, self.entry.styles.width = (area.x, area.y), area.width

    def close_entry(self) -> None:
        if self.entry:
            self.set_focus(None)
            self.entry.remove()
            self.entry = None

    def common_commands(self) -> list[Command]:
        words, room, typing = self.words, self.room, self.entry is not None
        return [
            Command(words("key.discreet"), room.switch_discreet, ("f2",)),
            Command(
                words("key.language") or words("key.language_ascii"),
                room.switch_language,
                ("l", "f3"),
                "F3" * typing,
            ),
            Command("" if typing else words("key.help"), self.show_help, ("?", "f1")),
            Command(words("key.back"), self.back, ("escape",)),
        ]

    def show_help(self) -> None:
        self.room.show_help(None)

    # Painting.

    def _painted(self) -> Canvas:
        profile, (columns, lines) = self.room.profile, self.app.size
        canvas = Canvas(columns, lines, profile.theme, profile.ascii)
        if self.entry:
            self.entry.display = not self.too_small
        if self.too_small:
            text = self.words("too_small", now=f"{columns}×{lines}")
            canvas.paragraphs(Region(0, 0, max(2, columns), lines), [(text, canvas.theme.strong)])
            return canvas
        heading = self.words("discreet_title") if profile.discreet else self.heading()
        chrome.paint_title(canvas, heading, self.facts())
        chrome.paint_keys(canvas, [*self.commands(), *self.common_commands()], always=3)
        self.paint(canvas, Region(0, 1, columns, lines - 2))
        if notice := self.notice:
            text = harmless(self.words.refusal(notice)) if isinstance(notice, Refusal) else notice
            chrome.paint_notice(canvas, text, canvas.theme.main)
        return canvas

    def _show(self, canvas: Canvas) -> None:
        """Changed lines go straight to the terminal, unless Textual has more to draw there."""
        old, self._canvas = self._canvas, canvas
        if old is None or (old.width, old.height) != (canvas.width, canvas.height):
            self._on_display = False
            self.refresh()
        elif changed := [y for y, row in enumerate(canvas.rows) if row != old.rows[y]]:
            if self._on_display and not self.entry and self.room.can_draw(self):
                depth = self._depth
                self.room.draw("".join([as_output(canvas.rows[y], y, depth) for y in changed]))
            else:
                self.refresh(*(Region(0, y, canvas.width, 1) for y in changed))

    @property
    def _depth(self) -> ColorSystem:
        return self.room.profile.depth or ColorSystem.STANDARD

    def render_lines(self, crop: Region) -> list[Strip]:
        rows = (self._canvas or self.canvas).rows
        self._on_display = True
        strips = [as_strip(row, self._depth) for row in rows[crop.y : crop.bottom]]
        strips += [Strip([])] * (crop.height - len(strips))
        return [strip.crop_extend(crop.x, crop.right, None) for strip in strips]

    def on_idle(self) -> None:
        if self._stale and self.is_active:
            _ = self.canvas

    def on_resize(self) -> None:
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_screen_suspend(self) -> None:
        self._canvas = None

    # Input.

    def on_key(self, event: events.Key) -> None:
        event.stop()
        key = key_name(event)
        if self.entry and key not in ("escape", "up", "down", "f2", "f3"):
            event.stop(False)  # on to the entry's own key bindings
        elif self.is_active and not self.too_small:
            self.notice = ""
            self._press_or_click(lambda: self.dispatch(key), confirms=key == "enter")

    def _press_or_click(self, run: Callable[[], object], confirms: bool) -> None:
        room, now = self.room, time.monotonic()
        room.double_press = confirms and now - room.confirmed_at < DOUBLE_PRESS_SECONDS
        if not room.double_press:
            room.confirmed_at = now if confirms else 0
        self.attempt(run)

    def dispatch(self, key: str) -> None:
        for command in (*self.commands(), *self.common_commands()):
            if key in command.keys:
                command.run()
                return
        self.press(key)

    def on_input_submitted(self) -> None:
        if entry := self.entry:
            self.notice = ""
            self.attempt(lambda: entry.done(entry.value))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self.is_active and event.button == 1:
            hit = self.canvas.hit(event.screen_x, event.screen_y)
            self.notice, self._dragged_over = "", hit and hit.tag
            self._press_or_click(lambda: self.click(hit.run if hit else None), confirms=True)

    def click(self, run: Callable[[], object] | None) -> None:
        if run:
            run()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        start = self._dragged_over
        if start is not None and event.button == 1:
            hit = self.canvas.hit(event.screen_x, event.screen_y)
            if hit and hit.tag not in (None, start):
                self._dragged_over = hit.tag
                self.attempt(lambda: self.drag(start, hit.tag))

    def on_mouse_up(self) -> None:
        self._dragged_over = None

    def on_mouse_scroll_down(self) -> None:
        self.attempt(lambda: self.scroll_by(1))

    def on_mouse_scroll_up(self) -> None:
        self.attempt(lambda: self.scroll_by(-1))
