"""Over SSH: the tables that people have open, and the leaderboards."""

from collections.abc import Callable
from functools import partial

from textual.geometry import Region
from textual.message import Message

from cardgames_tui.controller.plan import Request
from cardgames_tui.rules import catalogue
from cardgames_tui.store import reports
from cardgames_tui.store.reports import Standing
from cardgames_tui.text import phrases
from cardgames_tui.text.layout import columns
from cardgames_tui.ui.drawing.canvas import Canvas
from cardgames_tui.ui.pages.choices import ListScreen, Row
from cardgames_tui.ui.pages.game_tabs import GameTabsScreen
from cardgames_tui.ui.pages.questions import QuestionScreen
from cardgames_tui.ui.pages.setup import SetupScreen
from cardgames_tui.ui.table.canvas_screen import CanvasScreen

LEADERS = 15


class LobbyScreen(ListScreen):
    list_width = 72

    class Changed(Message):
        def can_replace(self, message: Message) -> bool:
            return isinstance(message, LobbyScreen.Changed)

    def __init__(self) -> None:
        super().__init__()
        self._to_watch: set[str] = set()

    def _changed(self) -> None:
        self.post_message(self.Changed())

    def on_mount(self) -> None:
        self.room.lobby.watchers.add(self._changed)

    def on_unmount(self) -> None:
        self.room.lobby.watchers.discard(self._changed)

    def on_lobby_screen_changed(self) -> None:
        self.redraw()

    def heading(self) -> str:
        return self.words("menu.lobby")

    def _switch(self, code: str, step: int) -> None:
        self._to_watch ^= {code}

    def _push(self, make: Callable[[], CanvasScreen]) -> None:
        self.app.push_screen(make())

    def rows(self) -> list[Row]:
        words, room = self.words, self.room
        screens: dict[str, Callable[[], CanvasScreen]] = {
            "open": lambda: SetupScreen(Request(catalogue.GAMES[0]), shared=True),
            "join": lambda: QuestionScreen("code", room.join),
            "watch": lambda: QuestionScreen("code", partial(room.join, watch=True)),
            "rejoin": lambda: QuestionScreen("rejoin", room.rejoin),
            "leaders": LeadersScreen,
        }
        rows = [
            Row(words(f"lobby.{name}"), partial(self._push, make), note=words(f"lobby.{name}_note"))
            for name, make in screens.items()
        ]
        tables = room.lobby.listed()
        rows += [Row(""), Row(words("lobby.tables" if tables else "lobby.no_tables"))]
        for game, (code, names, seats, watchers) in tables:
            watch = code in self._to_watch or len(names) == seats
            people = words("list_separator").join(names)
            rules = " · ".join(
                ": ".join(phrases.rule_text(words, game, key)) for key, _ in game.chosen
            )
            rows.append(
                Row(
                    columns(
                        (phrases.title(words, game), 29), (f"{len(names)}/{seats}", 4), (people, 23)
                    ),
                    partial(self.later, partial(room.join, code, watch)),
                    words("lobby.as_watcher" if watch else "lobby.as_player"),
                    partial(self._switch, code),
                    f"{people}\n{words('lobby.table_note', code=code, watchers=watchers)}\n{rules}",
                )
            )
        return rows


class LeadersScreen(GameTabsScreen[list[Standing]]):
    def heading(self) -> str:
        return self.words("lobby.leaders")

    async def load(self, game: str) -> list[Standing]:
        return await self.room.read(reports.leaderboard, game, LEADERS)

    def paint_page(self, canvas: Canvas, area: Region, game: str, page: list[Standing]) -> None:
        theme = canvas.theme
        if not page:
            canvas.paragraphs(area, [(self.words("stats.empty"), theme.faint)])
            return
        lines = [(self.words("lobby.columns").split("|"), theme.faint)]
        for rank, (player, name, net, rounds, wins) in enumerate(page, 1):
            cells = [
                str(rank),
                name,
                phrases.signed(net),
                str(rounds),
                phrases.percent(wins / rounds),
            ]
            lines.append((cells, theme.accent if player == self.room.profile.key else theme.text))
        for y, (cells, ink) in zip(area.line_range, lines, strict=False):
            canvas.centre(area, y, (columns(*zip(cells, (-3, 18, -10, -8, -8), strict=True)), ink))
