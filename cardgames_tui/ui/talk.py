"""Table talk: who has come and gone, chat, and the quick phrases."""

from functools import partial
from typing import TYPE_CHECKING

from textual.geometry import Region
from textual.timer import Timer

from cardgames_tui.table.chair import Chair
from cardgames_tui.table.news import Note
from cardgames_tui.text.layout import pad, width, wrap
from cardgames_tui.ui.canvas import Canvas
from cardgames_tui.ui.chrome import Command, nothing

if TYPE_CHECKING:
    from cardgames_tui.ui.screens.felt import FeltScreen

NOTE_SECONDS = 5
PANEL_LINES = 9
PHRASES_WIDTH = 26
RECENT = 4
COMINGS = ("arrives", "returns", "watches")


class Talk:
    def __init__(self, screen: "FeltScreen", chair: Chair) -> None:
        self._screen, self._chair = screen, chair
        self._fresh: Note | None = None
        self._fading: Timer | None = None
        self._phrase = -1

    def _text(self, note: Note) -> str:
        words = self._screen.words
        return words(f"note.{note.kind}", name=words.player(note.name, note.seat), text=note.text)

    def recent(self) -> list[str]:
        """To follow the round's log, set apart so that no chat can pass for a play."""
        said = [self._text(note) for note in self._chair.notes if note.kind == "says"][-RECENT:]
        return ["", f"─ {self._screen.words('key.chat')} ─", *said] if said else []

    def hear(self, note: Note | None) -> None:
        if note and note.kind in COMINGS and note.name == self._chair.name:
            return
        self._fresh = note
        if self._fading:
            self._fading.stop()
        self._fading = note and self._screen.set_timer(NOTE_SECONDS, partial(self.hear, None))
        self._screen.redraw()

    def open(self) -> None:
        self._phrase = -1
        self._screen.open_entry("", self._send)

    def _send(self, text: str) -> None:
        self._chair.say(text)
        self._screen.close_entry()

    @property
    def _phrases(self) -> list[str]:
        return self._screen.words("phrases").split("|")

    def _step(self, step: int) -> None:
        self._phrase = (max(self._phrase, -step) + step) % len(self._phrases)
        if entry := self._screen.entry:
            entry.value = self._phrases[self._phrase]
            entry.cursor_position = len(entry.value)

    def commands(self) -> list[Command]:
        words = self._screen.words
        return [
            Command(words("key.send"), self._screen.on_input_submitted, ("enter",)),
            Command(words("key.phrases"), partial(self._step, 1), ("down",), "↑↓"),
            Command("", partial(self._step, -1), ("up",)),
        ]

    def paint(self, canvas: Canvas, area: Region) -> None:
        theme = canvas.theme
        if not self._screen.entry:
            if self._fresh:  # over the title, which says the least
                for y, line in enumerate(wrap(self._text(self._fresh), canvas.width - 2)[:2]):
                    canvas.put(0, y, pad(f" {line} ", max(30, width(line) + 2)), theme.badge)
            return
        panel = Region(0, area.bottom - PANEL_LINES - 1, area.width, PANEL_LINES + 1)
        canvas.fill(panel, theme.bar)
        canvas.on_click(panel, nothing)
        room = panel.width - PHRASES_WIDTH - 3
        lines = [line for note in self._chair.notes for line in wrap(self._text(note), room)]
        for y, line in enumerate(lines[-PANEL_LINES:], panel.y):
            canvas.put(1, y, line, theme.bar)
        for number, phrase in enumerate(self._phrases):
            spot = Region(panel.right - PHRASES_WIDTH, panel.y + number + 1, PHRASES_WIDTH - 1, 1)
            ink = theme.main if number == self._phrase else theme.button
            canvas.put(spot.x, spot.y, pad(f" {phrase}", spot.width), ink)
            canvas.on_click(spot, partial(self._send, phrase))
        x = canvas.put(1, panel.bottom - 1, self._screen.words("key.chat") + " ", theme.bar_accent)
        self._screen.place_entry(Region(x, panel.bottom - 1, panel.width - x - 1, 1))

    def paint_gathering(self, canvas: Canvas, area: Region) -> None:
        """A shared table before its first deal."""
        words, theme, here = self._screen.words, canvas.theme, self._chair.gathering
        empty = [(words("gather.empty"), theme.faint)] * (here.seats - len(here.names))
        lines = [
            (words("fact.code", code=here.code), theme.accent),
            (
                words("gather.invite", code=here.code, ssh=self._screen.room.profile.invitation),
                theme.text,
            ),
            ("", theme.text),
            *((name, theme.strong) for name in here.names),
            *empty,
        ]
        canvas.paragraphs(area.shrink((1, 3, 4, 3)), lines)
