"""A screen with one page for each game."""

from functools import partial
from typing import Generic, TypeVar

from textual.geometry import Region

from cardgames_tui.rules import catalogue
from cardgames_tui.ui.drawing import chrome
from cardgames_tui.ui.drawing.canvas import Canvas
from cardgames_tui.ui.drawing.chrome import Command
from cardgames_tui.ui.table.canvas_screen import CanvasScreen

Page = TypeVar("Page")


class GameTabsScreen(CanvasScreen, Generic[Page]):
    """Loads a page for each game, and shows the one whose tab is chosen."""

    def __init__(self) -> None:
        super().__init__()
        self.pages: dict[str, Page] = {}
        self._tab = 0

    async def load(self, game: str) -> Page:
        raise NotImplementedError

    def paint_page(self, canvas: Canvas, area: Region, game: str, page: Page) -> None:
        raise NotImplementedError

    def first_tab(self) -> int:
        return 0

    async def on_mount(self) -> None:
        self.pages = {game: await self.load(game) for game in catalogue.GAMES}
        self._tab = self.first_tab()
        self.redraw()

    def _turn_to(self, tab: int) -> None:
        self._tab = tab % len(catalogue.GAMES)

    def commands(self) -> list[Command]:
        onwards = partial(self._turn_to, self._tab + 1)
        return [
            Command(self.words("setup.game"), onwards, ("right", "tab", "enter"), "←→"),
            Command("", partial(self._turn_to, self._tab - 1), ("left",)),
        ]

    def paint(self, canvas: Canvas, area: Region) -> None:
        chrome.paint_rail(canvas, area)
        tabs = [
            Command(
                self.words.about(catalogue.variants(game)["base"]).brief("game.name"),
                partial(self._turn_to, tab),
                cap=" ",
            )
            for tab, game in enumerate(catalogue.GAMES)
        ]
        chrome.paint_buttons(canvas, Region(0, area.y + 1, area.width, 1), tabs, self._tab)
        game = catalogue.GAMES[self._tab]
        if game in self.pages:
            self.paint_page(canvas, area.shrink((3, 4, 1, 4)), game, self.pages[game])
