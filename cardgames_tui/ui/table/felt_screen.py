"""A screen that shows a game's scene: the base of both the live table and the replay viewer."""

from typing import Any

from textual.geometry import Region

from cardgames_tui.controller.updates import Frame
from cardgames_tui.rules.game import AnyGame
from cardgames_tui.rules.values import Action, Event
from cardgames_tui.text import Words, phrases
from cardgames_tui.text.layout import clip, wrap
from cardgames_tui.ui.drawing import chrome
from cardgames_tui.ui.drawing.canvas import Canvas, Span
from cardgames_tui.ui.drawing.chrome import Command
from cardgames_tui.ui.table import discreet
from cardgames_tui.ui.table.canvas_screen import CanvasScreen
from cardgames_tui.ui.table.drawing import Scene, scene_for

LARGEST_TABLE = (112, 34)  # any larger, and the seats would be too far apart to take in
LOG_WIDTH = 28
WIDTH_FOR_LOG = 80 + LOG_WIDTH


class FeltScreen(CanvasScreen):
    def __init__(self, game: AnyGame) -> None:
        super().__init__()
        self.game = game
        self.scene: Scene[Any] | None = None
        self.happened: list[Event] = []
        self.lit: int | None = None  # the button that the arrows have moved to

    @property
    def words(self) -> Words:
        return super().words.about(self.game)

    def act(self, action: Action) -> None:
        """The scene offers this action."""

    def prompt(self) -> Span:
        raise NotImplementedError

    def buttons(self) -> list[Command]:
        raise NotImplementedError

    def show(self, frame: Frame) -> None:
        self.scene = self.scene or scene_for(self.room.profile, self.act, frame)
        self.scene.show(frame)
        self.happened[frame.step :] = [frame.event]

    def log_lines(self, most: int) -> list[str]:
        names = self.scene.frame.names if self.scene else ()
        return [phrases.event_text(self.words, self.game, e, names) for e in self.happened[-most:]]

    def heading(self) -> str:
        return phrases.title(self.words, self.game)

    def facts(self) -> list[Span]:
        if self.scene is None:
            return []
        theme, frame = self.room.profile.theme, self.scene.frame
        return [
            (
                self.words("fact.round", number=frame.number) if frame.number else "",
                theme.bar_faint,
            ),
            (self.words("fact.practice") if frame.practice else "", theme.bar_accent),
            *((fact, theme.bar) for fact in self.scene.facts()),
        ]

    def show_help(self) -> None:
        self.room.show_help(self.game)

    def lit_button(self, buttons: list[Command]) -> int:
        if self.lit is not None and self.lit < len(buttons):
            return self.lit
        return next((place for place, button in enumerate(buttons) if button.main), 0)

    def press(self, key: str) -> None:
        buttons = self.buttons()
        if not buttons:
            return
        lit = self.lit_button(buttons)
        if key == "enter":
            buttons[lit].run()
        elif key in ("left", "up", "right", "down", "tab"):
            self.lit = (lit + (-1 if key in ("left", "up") else 1)) % len(buttons)

    def paint_empty(self, canvas: Canvas, area: Region) -> None:
        """Before the first deal."""

    def paint(self, canvas: Canvas, area: Region) -> None:
        plain = self.room.profile.discreet
        if area.width >= WIDTH_FOR_LOG and not plain:
            area, side = area.split_vertical(-LOG_WIDTH)
            self._paint_log(canvas, side)
        chrome.paint_rail(
            canvas, area, canvas.theme.alarm.ground if self.scene and self.scene.flashing else None
        )
        area = area if plain else chrome.at_most(area, *LARGEST_TABLE)
        if self.scene is None:
            self.paint_empty(canvas, area)
            prompt_y, buttons_y = area.bottom - 4, area.bottom - 3
        elif plain:
            prompt_y, buttons_y = discreet.paint(
                canvas, area, self.scene, self.log_lines(area.height)
            )
        else:
            prompt_y, buttons_y = self.scene.paint(canvas, area)
        text, ink = self.prompt()
        text = clip(text, area.width - 4)
        if plain:
            canvas.put(area.x + 1, prompt_y, text, ink)
        elif text:
            canvas.centre(area, prompt_y, (f" {text} ", ink))
        buttons, row = self.buttons(), Region(area.x + 1, buttons_y, area.width - 2, 1)
        chrome.paint_buttons(canvas, row, buttons, self.lit_button(buttons), centred=not plain)

    def _paint_log(self, canvas: Canvas, area: Region) -> None:
        theme = canvas.theme
        canvas.fill(area, theme.bar)
        if not theme.coloured:
            canvas.fill(area._replace(width=1), theme.bar, "│")
        canvas.put(area.x + 2, area.y + 1, self.words("log_title"), theme.bar_accent)
        entries = self.log_lines(area.height)
        lines = [
            (" " * bool(part) + line, theme.bar if number == len(entries) else theme.bar_faint)
            for number, entry in enumerate(entries, 1)
            for part, line in enumerate(wrap(entry, area.width - 4))
        ]
        for y, (line, ink) in enumerate(lines[4 - area.height :], area.y + 3):
            canvas.put(area.x + 2, y, line, ink)
