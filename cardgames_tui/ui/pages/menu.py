"""The first screen: the games, each with a few words about it, and the way to everything else."""

from functools import partial
from importlib import import_module

from textual.geometry import Region

from cardgames_tui.controller.plan import Request
from cardgames_tui.rules import catalogue
from cardgames_tui.rules.cards import parse_cards
from cardgames_tui.rules.catalogue import CATALOGUE, Entry
from cardgames_tui.store import ledger
from cardgames_tui.ui.drawing import chrome
from cardgames_tui.ui.drawing.canvas import Canvas, Span
from cardgames_tui.ui.drawing.cards import Fan, Size
from cardgames_tui.ui.drawing.chrome import Command
from cardgames_tui.ui.pages.choices import ListScreen, Row

LIST_WIDTH = 36
LARGEST = (100, 26)


class MenuScreen(ListScreen):
    def __init__(self) -> None:
        super().__init__()
        self._purses: dict[str, int] = {}
        self._unfinished: set[str] = set()

    def on_screen_resume(self) -> None:
        if self.is_active:
            self.later(self._load, "load")

    async def _load(self) -> None:
        lobby, key = self.room.lobby, self.room.profile.key
        games = await lobby.unfinished(key)
        self._unfinished = {catalogue.entry_for(game).names for game in games}
        for game in catalogue.GAMES:
            self._purses[game] = (await self.room.read(ledger.purse, key, game)).chips
        if lobby.store.trouble and not self.room.profile.visitor:
            self.notice = self.notice or lobby.store.trouble

    def heading(self) -> str:
        return self.words("menu.title")

    def facts(self) -> list[Span]:
        profile = self.room.profile
        code = (
            self.words("menu.rejoin_code", code=profile.rejoin_code) if profile.rejoin_code else ""
        )
        return [(code, profile.theme.bar_faint), (profile.settings.name, profile.theme.bar)]

    def _open(self, module: str, screen: str, *args: object) -> None:
        self.app.push_screen(getattr(import_module(f"{__package__}.{module}"), screen)(*args))

    def _request(self, entry: Entry) -> Request:
        return Request(entry.kind.id, entry.rules)

    def _game_row(self, entry: Entry) -> Row:
        words = self.words.about(entry.kind)
        return Row(
            words(f"{entry.title}.name"),
            partial(self.later, partial(self.room.play, self._request(entry))),
            words("menu.resume") if entry.names in self._unfinished else "",
            note=words(f"{entry.title}.blurb"),
        )

    def _items(self) -> list[tuple[Row, Entry | None]]:
        words = self.words

        def item(name: str, run: object) -> tuple[Row, None]:
            assert callable(run)
            return Row(words(f"menu.{name}"), run, note=words(f"menu.{name}_note")), None

        people = [item("lobby", partial(self._open, "lobby", "LobbyScreen"))]
        back = []
        if code := self.room.lobby.own_table(self.room.profile.key):
            back = [item("back_to_table", partial(self.later, partial(self.room.join, code)))]
        return [
            *back,
            (Row(words("menu.games")), None),
            *((self._game_row(entry), entry) for entry in CATALOGUE if entry.is_base),
            (Row(""), None),
            (Row(words("menu.variants")), None),
            *((self._game_row(entry), entry) for entry in CATALOGUE if not entry.is_base),
            (Row(""), None),
            *(people if self.room.profile.visitor else []),
            item("history", partial(self._open, "history", "HistoryScreen")),
            item("statistics", partial(self._open, "statistics", "StatisticsScreen")),
            item("settings", self.room.show_settings),
            item("quit", self.app.exit),
        ]

    def rows(self) -> list[Row]:
        return [row for row, _ in self._items()]

    @property
    def _entry(self) -> Entry | None:
        self.current(self.rows())
        return self._items()[self.cursor][1]

    def commands(self) -> list[Command]:
        if (entry := self._entry) is None:
            return super().commands()
        options = partial(self._open, "setup", "SetupScreen", self._request(entry))
        return [
            *super().commands(),
            Command(self.words("key.options"), options, ("right", "o"), "→"),
        ]

    def common_commands(self) -> list[Command]:
        leave = Command(self.words("menu.quit"), self.app.exit, cap="Ctrl+Q")
        return [*super().common_commands()[:-1], leave]

    def show_help(self) -> None:
        entry = self._entry
        self.room.show_help(entry and self._request(entry).plan(self.room.profile.settings).game)

    def paint(self, canvas: Canvas, area: Region) -> None:
        chrome.paint_rail(canvas, area)
        area = chrome.at_most(area, *LARGEST).shrink((2, 3, 2, 3))
        left, right = area.split_vertical(LIST_WIDTH)
        right = right.shrink((0, 0, 0, 3))
        row, entry, theme = self.paint_rows(canvas, left), self._entry, canvas.theme
        words = self.words.about(entry.kind) if entry else self.words
        sample = words(f"{entry.title}.sample" if entry else "menu.sample")
        fan, size = Fan(tuple(map(parse_cards, sample.split("/")))), Size.of_height(7)
        if not self.room.profile.discreet:
            x = right.x + (right.width - fan.span(size, right.width)) // 2
            fan.paint(canvas, words, x, right.y, size, right.width)
        lines = [(row.label, theme.accent), ("", theme.text), (row.note, theme.text)]
        if entry and entry.kind.id in self._purses:
            purse = words("menu.purse", chips=self._purses[entry.kind.id])
            lines += [("", theme.text), (purse, theme.faint)]
        canvas.paragraphs(right.shrink((size.height + 1, 0, 0, 0)), lines, top=True)
