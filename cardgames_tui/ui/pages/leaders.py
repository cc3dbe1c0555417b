"""On a server: who has won the most at each game."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from cardgames_tui.store.reports import Standing
from cardgames_tui.text import phrases
from cardgames_tui.text.layout import columns
from cardgames_tui.ui.pages.game_tabs import GameTabsPage

LEADERS = 15
WIDTHS = (-3, 18, -10, -8, -8)


def _line(cells: Sequence[str], ink: str) -> Content:
    return Content.styled(columns(*zip(cells, WIDTHS, strict=True)), ink)


class LeadersPage(GameTabsPage[list[Standing]]):
    """The leaderboard, with the player's own line picked out."""

    def compose_page(self) -> ComposeResult:
        yield self.tabs
        yield Static(id="leaders")

    def heading(self) -> str:
        return self.words("lobby.leaders")

    async def load(self, game: str) -> list[Standing]:
        return await self.records.leaders(game, LEADERS)

    def fill(self) -> None:
        super().fill()
        standings = self.reports.get(self.game, [])
        lines = [_line(self.words("lobby.columns").split("|"), "$ink-faint")]
        for rank, (player, name, net, rounds, wins) in enumerate(standings, 1):
            won = phrases.percent(wins / max(1, rounds))
            ink = "$ink-accent" if player == self.profile.key else "$ink-text"
            lines.append(_line((str(rank), name, phrases.signed(net), str(rounds), won), ink))
        self.say("#leaders", Content("\n").join(lines) if standings else self.words("stats.empty"))
