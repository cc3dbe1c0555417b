"""Finished rounds, newest first. Each opens in the replay viewer."""

from functools import partial

from cardgames_tui.rules import catalogue
from cardgames_tui.rules.refusal import Refusal
from cardgames_tui.store import record, reports
from cardgames_tui.store.wording import HISTORY_WIDTHS, history_cells
from cardgames_tui.text import phrases
from cardgames_tui.text.layout import columns
from cardgames_tui.ui.drawing.chrome import Command
from cardgames_tui.ui.pages.choices import ListScreen, Row, turner
from cardgames_tui.ui.table.replay import ReplayScreen

PAGE = 60


class HistoryScreen(ListScreen):
    """Lists the player's rounds, reading a page more as the cursor nears the end."""

    list_width = 78
    note_lines = 0

    def __init__(self) -> None:
        super().__init__()
        self._game: str | None = None
        self._listed: list[reports.Listed] = []
        self._more = True

    def on_mount(self) -> None:
        self.later(self._load, "load")

    async def _load(self) -> None:
        while self._more and self.cursor + PAGE // 2 > len(self._listed):
            game = self._game
            before = self._listed[-1].played.id if self._listed else reports.NEWEST
            page = await self.room.read(reports.listing, self.room.profile.key, game, PAGE, before)
            if game == self._game:
                self._listed += page
                self._more = len(page) == PAGE

    def scroll_by(self, lines: int, wrap_round: bool = False) -> None:
        super().scroll_by(lines)
        self.later(self._load, "load")

    def _filter(self, game: str | None) -> None:
        self._game, self._listed, self._more, self.cursor = game, [], True, 0
        self.later(self._load, "load")

    def heading(self) -> str:
        game = f" · {phrases.base_title(self.words, self._game)}" if self._game else ""
        return self.words("menu.history") + game

    def commands(self) -> list[Command]:
        turn = turner((None, *catalogue.GAMES), self._game, self._filter)
        return [
            *super().commands(),
            Command(self.words("setup.game"), partial(turn, 1), ("right",), "←→"),
            Command("", partial(turn, -1), ("left",)),
        ]

    async def _replay(self, round_id: int) -> None:
        stored = await self.room.read(reports.exported, self.room.profile.key, round_id)
        if stored is None:
            raise Refusal("no_round", id=round_id)
        self.app.push_screen(ReplayScreen(record.finished(stored)))

    def rows(self) -> list[Row]:
        words = self.words
        if not self._listed:
            return [Row("" if self._more else words("history.empty"))]
        heads = words("history.columns").split("|")
        return [Row(columns(*zip(heads, HISTORY_WIDTHS, strict=True)))] + [
            Row(
                columns(*zip(history_cells(words, played, entry), HISTORY_WIDTHS, strict=True)),
                partial(self.later, partial(self._replay, played.id)),
            )
            for played, entry in self._listed
        ]
