"""A widget for what a page shares with the tables: the two bars, cards and charts."""

from collections.abc import Callable

from rich.color import ColorSystem
from textual import events
from textual.strip import Strip
from textual.widget import Widget

from cardgames_tui.ui.drawing.canvas import Canvas, as_strip
from cardgames_tui.ui.profile import Profile


class Picture(Widget):
    """Shows whatever `paint` draws on a canvas of the widget's size.

    The discreet view hides every picture on a page's felt, so none may be the only way to anything.
    """

    def __init__(self, profile: Profile, paint: Callable[[Canvas], None], id: str) -> None:
        super().__init__(id=id)
        self._profile, self._paint = profile, paint
        self.canvas = Canvas(0, 0, profile.theme, profile.ascii)

    def _painted(self) -> Canvas:
        canvas = Canvas(*self.size, self._profile.theme, self._profile.ascii)
        covered = self.screen.has_class("-too-small") and self.id != "backdrop"
        if self.size.area and not covered:
            self._paint(canvas)
        return canvas

    def repaint(self) -> None:
        old, self.canvas = self.canvas, self._painted()
        if old.rows != self.canvas.rows:
            self.refresh()

    def render_line(self, y: int) -> Strip:
        if (self.canvas.width, self.canvas.height) != self.size:
            self.canvas = self._painted()
        return as_strip(self.canvas.rows[y], self._profile.depth or ColorSystem.STANDARD)

    async def on_click(self, event: events.Click) -> None:
        if (hit := self.canvas.hit(event.x, event.y)) and hit.action:
            await self.app.run_action(hit.action, self.screen)
