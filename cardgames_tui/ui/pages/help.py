"""The rules-and-keys page."""

from textual.geometry import Region

from cardgames_tui.rules.game import AnyGame
from cardgames_tui.text import phrases
from cardgames_tui.text.layout import typeset
from cardgames_tui.ui.drawing.canvas import Canvas
from cardgames_tui.ui.drawing.chrome import Command
from cardgames_tui.ui.table.canvas_screen import CanvasScreen

WIDEST = 96


class HelpScreen(CanvasScreen):
    def __init__(self, game: AnyGame | None) -> None:
        super().__init__()
        self._game = game
        self._top = 0

    def heading(self) -> str:
        name = f"{phrases.title(self.words, self._game)} · " if self._game else ""
        return name + self.words("page.title")

    def _text(self) -> str:
        words = self.words.about(self._game) if self._game else self.words
        keys = f"# {words('page.keys')}\n{words('keys_everywhere').strip()}"
        if self._game is None:
            return keys
        own_keys = f"# {words('page.table_keys')}\n{words('keys').strip()}"
        return "\n\n".join((phrases.rules_text(words, self._game), own_keys, keys))

    def scroll_by(self, lines: int) -> None:
        self._top += 2 * lines

    def press(self, key: str) -> None:
        page = self.size.height - 4
        moves = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "space": page}
        self._top += (moves | {"home": -(10**6), "end": 10**6}).get(key, 0)

    def commands(self) -> list[Command]:
        return [
            Command(self.words("key.scroll"), lambda: self.press("pagedown"), cap="↑↓ Space"),
            Command(self.words("page.keys"), lambda: self.press("end"), cap="End"),
            Command("", self.back, ("enter", "?", "f1")),
        ]

    def common_commands(self) -> list[Command]:
        return [command for command in super().common_commands() if "?" not in command.keys]

    def paint(self, canvas: Canvas, area: Region) -> None:
        theme, room = canvas.theme, min(area.width - 6, WIDEST)
        canvas.fill(area, theme.bar)
        area = Region((area.width - room) // 2, area.y + 1, room, area.height - 2)
        lines = typeset(self._text(), room)
        self._top = max(0, min(self._top, len(lines) - area.height))
        for y, (term, text, is_heading) in zip(area.line_range, lines[self._top :], strict=False):
            bold = theme.bar._replace(bold=theme.strong.bold)
            canvas.write(
                area.x, y, [(term, bold), (text, theme.bar_accent if is_heading else theme.bar)]
            )
        if self._top + area.height < len(lines):
            canvas.centre(area, area.bottom, (f"↓ {self.words('page.more')}", theme.bar_faint))
