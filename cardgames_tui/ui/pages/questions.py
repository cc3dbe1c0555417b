"""A screen that asks for one line of text."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from textual.geometry import Region

from cardgames_tui.controller.lobby import is_rejoin_code
from cardgames_tui.rules.cards import parse_cards
from cardgames_tui.text.plain import chosen_name
from cardgames_tui.ui.drawing import chrome
from cardgames_tui.ui.drawing.canvas import Canvas
from cardgames_tui.ui.drawing.cards import Fan, Size
from cardgames_tui.ui.drawing.chrome import Command
from cardgames_tui.ui.table.canvas_screen import CanvasScreen

ENTRY_WIDTH = 30


class QuestionScreen(CanvasScreen):
    def __init__(self, topic: str, answer: Callable[[str], Awaitable[object]]) -> None:
        super().__init__()
        self._topic, self._answer = topic, answer

    def suggestion(self) -> str:
        return ""

    def note(self) -> str:
        return self.words(f"ask.{self._topic}_note")

    def on_mount(self) -> None:
        self.open_entry(self.suggestion(), lambda text: self.later(partial(self._answer, text)))

    def heading(self) -> str:
        return self.words("menu.title")

    def commands(self) -> list[Command]:
        return [Command(self.words("key.accept"), self.on_input_submitted, ("enter",))]

    def paint(self, canvas: Canvas, area: Region) -> None:
        chrome.paint_rail(canvas, area)
        words, theme, middle = self.words, canvas.theme, area.y + area.height // 2
        fan, size = Fan((parse_cards(words("menu.sample")),)), Size.of_height(6)
        fan.paint(canvas, words, (area.width - fan.span(size, 60)) // 2, middle - 8, size, 60)
        canvas.centre(area, middle, (words(f"ask.{self._topic}"), theme.accent))
        self.place_entry(Region((area.width - ENTRY_WIDTH) // 2, middle + 2, ENTRY_WIDTH, 1))
        canvas.paragraphs(Region(2, middle + 4, area.width - 4, 2), [(self.note(), theme.faint)])
        chrome.paint_buttons(canvas, Region(0, middle + 6, area.width, 1), self.commands(), 0)


class NameScreen(QuestionScreen):
    def __init__(self, first: bool = False, missing: Sequence[str] = ()) -> None:
        """`missing` are those whose links have dropped from the table that this leads to."""
        super().__init__("name", self._rename)
        self._first, self._missing = first, missing

    def note(self) -> str:
        if not self._missing:
            return super().note()
        return self.words("rejoin.offer", name=self.words("list_separator").join(self._missing))

    def suggestion(self) -> str:
        profile = self.room.profile
        return profile.settings.name or profile.suggested_name or self.words("default_name")

    async def _rename(self, text: str) -> None:
        if self._first and self.room.profile.visitor and is_rejoin_code(text):
            await self.room.rejoin(text)
            return
        name = self.suggestion()
        if text != name:  # whoever already has a name may keep it
            name = chosen_name(text) or name
        self.room.profile.change(("name",), name)
        if self._first and self.is_active:
            self.app.call_later(self.room.open)
        super().back()

    def back(self) -> None:
        if self._first:
            self.later(partial(self._rename, ""))
        else:
            super().back()
