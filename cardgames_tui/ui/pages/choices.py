"""A screen that is a list to move through: menus, settings, history and the lobby."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from textual.geometry import Region

from cardgames_tui.text.layout import clip, width, wrap
from cardgames_tui.ui.drawing import chrome
from cardgames_tui.ui.drawing.canvas import Canvas
from cardgames_tui.ui.drawing.chrome import Command, nothing
from cardgames_tui.ui.table.canvas_screen import CanvasScreen

Choice = TypeVar("Choice")


class Row(NamedTuple):
    """One with neither `run` nor `turn` is a heading."""

    label: str
    run: Callable[[], object] | None = None
    value: str = ""
    turn: Callable[[int], object] | None = None  # to the next value or the one before
    note: str = ""

    @property
    def live(self) -> bool:
        return bool(self.run or self.turn)


def turner(
    choices: Sequence[Choice], now: Choice, choose: Callable[[Choice], object]
) -> Callable[[int], object]:
    place = choices.index(now) if now in choices else 0
    return lambda step: choose(choices[(place + step) % len(choices)])


class ListScreen(CanvasScreen):
    list_width = 60
    note_lines = 3

    def __init__(self) -> None:
        super().__init__()
        self.cursor = 0
        self._top = 0

    def rows(self) -> list[Row]:
        raise NotImplementedError

    def current(self, rows: list[Row]) -> Row:
        live = [place for place, row in enumerate(rows) if row.live]
        if not live:
            return Row("")
        self.cursor = next((place for place in live if place >= self.cursor), live[-1])
        return rows[self.cursor]

    def scroll_by(self, lines: int, wrap_round: bool = False) -> None:
        rows = self.rows()
        live = [place for place, row in enumerate(rows) if row.live]
        if self.current(rows).live:
            place = live.index(self.cursor) + lines
            self.cursor = live[
                place % len(live) if wrap_round else max(0, min(place, len(live) - 1))
            ]

    def _choose(self, row: Row) -> None:
        if row.run:
            row.run()
        elif row.turn:
            row.turn(1)

    def commands(self) -> list[Command]:
        words, row = self.words, self.current(self.rows())
        change = [Command(words("key.change"), nothing, cap="←→")] if row.turn else []
        choose = Command(
            words("key.open") * bool(row.run), partial(self._choose, row), ("enter", "space")
        )
        return [Command(words("key.move"), nothing, cap="↑↓"), *change, choose]

    def press(self, key: str) -> None:
        far = {"pageup": -10, "pagedown": 10, "home": -(10**9), "end": 10**9}
        if key in ("up", "down", "tab"):
            self.scroll_by(-1 if key == "up" else 1, wrap_round=True)
        elif key in far:
            self.scroll_by(far[key])
        elif key in ("left", "right") and (turn := self.current(self.rows()).turn):
            turn(1 if key == "right" else -1)

    def _clicked(self, place: int, run: Callable[[], object]) -> None:
        self.cursor = place
        run()

    def paint_rows(self, canvas: Canvas, area: Region) -> Row:
        """Returns the row under the cursor."""
        theme, rows = canvas.theme, self.rows()
        current = self.current(rows)
        self._top = max(min(self._top, self.cursor - 1), self.cursor + 2 - area.height)
        self._top = max(0, min(self._top, len(rows) - area.height))
        for y, (place, row) in zip(
            area.line_range, list(enumerate(rows))[self._top :], strict=False
        ):
            if not row.live:
                canvas.put(area.x + 2, y, clip(row.label, area.width - 2), theme.faint)
                continue
            lit, line = place == self.cursor, Region(area.x, y, area.width, 1)
            ink = theme.main if lit else theme.text
            value = f"‹ {row.value} ›" if row.turn else row.value
            canvas.fill(line, ink)
            label = clip(row.label, area.width - 3 - width(value) - bool(value))
            canvas.put(area.x, y, ("▶ " if lit else "  ") + label, ink)
            x = area.right - 1 - width(value)
            canvas.put(x, y, value, ink if lit else theme.accent)
            canvas.on_click(line, partial(self._clicked, place, partial(self._choose, row)))
            for step, arrow in ((-1, x - 1), (1, area.right - 3)) if row.turn else ():
                assert row.turn
                canvas.on_click(
                    Region(arrow, y, 3, 1), partial(self._clicked, place, partial(row.turn, step))
                )
        for y, mark, more in (
            (area.y, "↑", self._top),
            (area.bottom - 1, "↓", self._top + area.height < len(rows)),
        ):
            if more:
                canvas.put(area.right, y, mark, theme.faint)
        return current

    def paint(self, canvas: Canvas, area: Region) -> None:
        chrome.paint_rail(canvas, area)
        x = (area.width - self.list_width) // 2
        box = Region(x, area.y + 1, self.list_width, area.height - 3 - self.note_lines)
        note = wrap(self.paint_rows(canvas, box).note, box.width - 4)
        below = box.y + min(box.height, len(self.rows())) + 1
        for y, line in enumerate(note[: self.note_lines], below):
            canvas.put(box.x + 2, y, line, canvas.theme.faint)
