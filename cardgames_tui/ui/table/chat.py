"""Table talk: who has come and gone, chat, and the quick phrases."""

from functools import partial
from typing import TYPE_CHECKING

from textual.geometry import Region
from textual.timer import Timer

from cardgames_tui.controller.session import PlayerSession
from cardgames_tui.controller.updates import Note
from cardgames_tui.text.layout import pad, width, wrap
from cardgames_tui.ui.drawing.canvas import Canvas
from cardgames_tui.ui.drawing.chrome import Command

if TYPE_CHECKING:
    from cardgames_tui.ui.table.felt_screen import FeltScreen

NOTE_SECONDS = 5
CHAT_LINES = 2
REJOIN_WIDTH = 18
RECENT = 4
COMINGS = ("arrives", "returns", "watches")


class Talk:
    """The lines under a shared table, which keep what was last said in sight."""

    def __init__(self, screen: "FeltScreen", chair: PlayerSession) -> None:
        self._screen, self._chair = screen, chair
        self._fresh: Note | None = None
        self._fading: Timer | None = None
        self._phrase = -1
        self._lines_back = 0

    def _text(self, note: Note) -> str:
        words = self._screen.words
        return words(f"note.{note.kind}", name=words.player(note.name, note.seat), text=note.text)

    def recent(self) -> list[str]:
        """To follow the round's log, set apart so that no chat can pass for a play."""
        said = [self._text(note) for note in self._chair.notes if note.kind == "says"][-RECENT:]
        return ["", f"─ {self._screen.words('key.chat')} ─", *said] if said else []

    def hear(self, note: Note | None) -> None:
        self._fresh, self._lines_back = note, 0
        if self._fading:
            self._fading.stop()
        if note and not self._chair.code:
            self._fading = self._screen.set_timer(NOTE_SECONDS, partial(self.hear, None))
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

    def scroll(self, lines: int) -> None:
        self._lines_back = max(0, self._lines_back - lines)

    def commands(self) -> list[Command]:
        words = self._screen.words
        return [
            Command(words("key.send"), self._screen.on_input_submitted, ("enter",)),
            Command(words("key.phrases"), partial(self._step, 1), ("down",), "↑↓"),
            Command("", partial(self._step, -1), ("up",)),
        ]

    def paint_note(self, canvas: Canvas) -> None:
        """Against bots there is seldom anything to say, so it goes over the title."""
        if self._fresh:
            text = f" {self._text(self._fresh)} "
            canvas.put(0, 0, pad(text, max(24, width(text))), canvas.theme.badge)

    def paint(self, canvas: Canvas, area: Region) -> None:
        theme, words, typing = canvas.theme, self._screen.words, self._screen.entry is not None
        canvas.fill(area, theme.bar)
        if code := self._screen.room.profile.rejoin_code:
            area, side = area.split_vertical(-REJOIN_WIDTH)
            canvas.put(side.x + 1, side.y, words("rejoin.label"), theme.bar_faint)
            canvas.put(side.x + 1, side.y + 1, code, theme.bar)
        own_comings = [Note(kind, self._chair.name) for kind in COMINGS]
        lines = [
            (line, theme.bar if note.kind == "says" else theme.bar_faint)
            for note in self._chair.notes
            if note not in own_comings
            for line in wrap(self._text(note), area.width - 2)
        ]
        room = area.height - 1 if typing else area.height
        self._lines_back = min(self._lines_back, max(0, len(lines) - room))
        for y, (line, ink) in enumerate(lines[: len(lines) - self._lines_back][-room:], area.y):
            canvas.put(1, y, line, ink)
        if typing:
            x = canvas.put(1, area.bottom - 1, words("key.chat") + " ", theme.bar_accent)
            self._screen.place_entry(Region(x, area.bottom - 1, area.width - x - 1, 1))
        else:
            canvas.on_click(area, self.open)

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
