"""How the player has been doing at each game."""

from textual.geometry import Region

from cardgames_tui.rules.values import STARTING_PURSE
from cardgames_tui.store import reports, wording
from cardgames_tui.store.reports import Statistics
from cardgames_tui.text.layout import width
from cardgames_tui.ui.drawing.canvas import Canvas
from cardgames_tui.ui.drawing.chart import paint_chart
from cardgames_tui.ui.pages.game_tabs import GameTabsScreen

FIGURE_LINES = 8
MARGIN = 20  # chips above and below the line, so that a flat one still has a chart


class StatisticsScreen(GameTabsScreen[Statistics]):
    """Shows a chart of the purse above the totals."""

    def heading(self) -> str:
        return self.words("menu.statistics")

    async def load(self, game: str) -> Statistics:
        return await self.room.read(reports.statistics, self.room.profile.key, game)

    def first_tab(self) -> int:
        rounds = [page.purse.rounds for page in self.pages.values()]
        return rounds.index(max(rounds))

    def paint_page(self, canvas: Canvas, area: Region, game: str, page: Statistics) -> None:
        words, theme = self.words, canvas.theme
        if not page.purse.rounds:
            canvas.paragraphs(area, [(words("stats.empty"), theme.faint)])
            return
        chart, figures = area.split_horizontal(-FIGURE_LINES)
        span = min(page.chart) - MARGIN, max(page.chart) + MARGIN
        paint_chart(canvas, chart, page.chart, span, STARTING_PURSE, "{:,.0f}".format)
        halves = figures.split_vertical(figures.width // 2)
        lists = wording.totals(words, page), wording.details(words, game, page)
        for half, lines in zip(halves, lists, strict=True):
            for y, (label, figure) in zip(half.line_range, lines, strict=False):
                canvas.put(half.x + 2, y, label, theme.faint if figure else theme.accent)
                canvas.put(half.right - 2 - width(figure), y, figure, theme.strong)
