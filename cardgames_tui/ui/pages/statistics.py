"""How the player has been doing at each game."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.geometry import Region
from textual.widgets import Static

from cardgames_tui.rules.values import STARTING_PURSE
from cardgames_tui.store import wording
from cardgames_tui.store.reports import Statistics
from cardgames_tui.text.layout import pad, width
from cardgames_tui.ui.drawing.canvas import Canvas
from cardgames_tui.ui.drawing.chart import paint_chart
from cardgames_tui.ui.pages.game_tabs import GameTabsPage
from cardgames_tui.ui.pages.picture import Picture

FIGURES_WIDTH = 32
MARGIN = 20  # chips above and below the line, so that a flat one still has a chart


def _figures(lines: list[tuple[str, str]]) -> Content:
    """A label with no figure is a heading."""
    return Content("\n").join(
        Content.assemble(
            (pad(label, FIGURES_WIDTH - width(figure)), "$ink-faint" if figure else "$ink-accent"),
            figure,
        )
        for label, figure in lines
    )


class StatisticsPage(GameTabsPage[Statistics]):
    """Shows a chart of the purse above the totals."""

    def compose_page(self) -> ComposeResult:
        yield self.tabs
        yield Picture(self.profile, self._paint_chart, id="chart")
        yield Horizontal(Static(id="totals"), Static(id="details"), id="figures")

    def heading(self) -> str:
        return self.words("menu.statistics")

    async def load(self, game: str) -> Statistics:
        return await self.records.statistics(game)

    def first_game(self) -> str:
        return max(self.reports, key=lambda game: self.reports[game].purse.rounds)

    def fill(self) -> None:
        super().fill()
        report, totals, details = self.reports.get(self.game), [], []
        if report and report.purse.rounds:
            totals = wording.totals(self.words, report)
            details = wording.details(self.words, self.game, report)
        self.say("#totals", _figures(totals))
        self.say("#details", _figures(details))

    def _paint_chart(self, canvas: Canvas) -> None:
        report, area = self.reports.get(self.game), Region(0, 0, canvas.width, canvas.height)
        if report and report.purse.rounds:
            span = min(report.chart) - MARGIN, max(report.chart) + MARGIN
            paint_chart(canvas, area, report.chart, span, STARTING_PURSE, "{:,.0f}".format)
        elif report:
            canvas.paragraphs(area, [(self.words("stats.empty"), canvas.theme.faint)])
