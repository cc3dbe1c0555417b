"""The app: one player's screens, over a lobby that may be shared with many."""

from asyncio import wrap_future
from collections.abc import Awaitable, Callable
from functools import partial
from sqlite3 import Connection
from typing import ClassVar, Concatenate

from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.message import Message
from textual.screen import Screen

from cardgames_tui.controller.lobby import Lobby, Person, is_rejoin_code
from cardgames_tui.controller.plan import Request
from cardgames_tui.controller.session import PlayerSession
from cardgames_tui.rules.game import AnyGame
from cardgames_tui.rules.refusal import Refusal
from cardgames_tui.store.record import Record
from cardgames_tui.store.store import Answer, Arguments
from cardgames_tui.ui.pages.menu import MenuScreen
from cardgames_tui.ui.profile import Profile
from cardgames_tui.ui.table.canvas_screen import CanvasScreen
from cardgames_tui.ui.table.screen import TableScreen
from cardgames_tui.ui.table.turn_alert import TurnAlert
from cardgames_tui.ui.terminal import TerminalApp

Opening = Callable[["CardRoom"], Awaitable[object]]


class CardRoom(TerminalApp):
    ENABLE_COMMAND_PALETTE = False  # it can write files
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+q,ctrl+c", "quit", priority=True)]

    class Notice(Message):
        """Something to tell the player, from outside the app."""

        def __init__(self, refusal: Refusal) -> None:
            super().__init__()
            self.refusal = refusal

    def __init__(
        self,
        profile: Profile,
        lobby: Lobby,
        opening: Opening | None = None,
        driver_class: type[Driver] | None = None,
        identify: Callable[[str], Awaitable[Profile]] | None = None,
    ) -> None:
        """On a server, `identify` gives the guest whose rejoin code it is told."""
        super().__init__(driver_class, ansi_color=True)
        self.profile, self.lobby = profile, lobby
        self.chair: PlayerSession | None = None
        self.when_drawn: Callable[[], object] = lambda: None
        self.confirmed_at = 0.0  # the last Enter or click, unless another key has come since
        self.double_press = False  # the Enter or click in hand came hard upon that one
        self.alert = TurnAlert(self.draw)
        self.identify = identify
        self._opening = opening

    def get_default_screen(self) -> Screen[None]:
        return MenuScreen()

    @property
    def top(self) -> CanvasScreen:
        assert isinstance(self.screen, CanvasScreen)
        return self.screen

    async def on_mount(self) -> None:
        if self.profile.settings.name or (self.profile.visitor and self._opening):
            await self.open()
        else:
            from cardgames_tui.ui.pages.questions import NameScreen

            self.push_screen(NameScreen(first=True))
        self.call_after_refresh(self.when_drawn)

    def tell(self, refusal: Refusal) -> None:
        """Show a notice, from outside the app."""
        self.post_message(self.Notice(refusal))

    def on_card_room_notice(self, notice: Notice) -> None:
        self.top.notice = notice.refusal
        self.top.redraw()

    async def open(self) -> None:
        """Go where the command line asked, and say what went wrong on the way here."""
        notices, opening, self._opening = self.profile.notices, self._opening, None
        try:
            if opening:
                await opening(self)
        except Refusal as refusal:
            notices.append(refusal)
        if not self.profile.settings.name and len(self.screen_stack) == 1:
            from cardgames_tui.ui.pages.questions import NameScreen

            self.push_screen(NameScreen(first=True))
        if notices:
            self.top.notice = "\n".join(map(self.profile.words.refusal, notices))
            notices.clear()
        self.top.redraw()

    async def read(
        self,
        query: Callable[Concatenate[Connection, Arguments], Answer],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Answer:
        return await wrap_future(self.lobby.store.read(query, *args, **kwargs))

    async def play(self, request: Request) -> None:
        second_name = self.profile.words("second_player", number="{}")
        await self._seek(lambda person: self.lobby.play(person, request, second_name))

    async def join(self, code: str, watch: bool = False) -> None:
        if is_rejoin_code(code):
            await self.rejoin(code)
            return
        self.lobby.require_table(code)
        await self._seek_people(
            lambda person: self.lobby.join(person, code, watch), self.lobby.missing_at(code)
        )

    async def rejoin(self, code: str) -> None:
        """Become the guest whose code it is, and go back to their seat."""
        if not self.identify:
            raise Refusal("rejoin")
        profile = await self.identify(code)
        self.stand_up()
        self.profile = profile
        self.go_home()
        table = self.lobby.own_table(profile.key)
        self._opening = partial(CardRoom.join, code=table) if table else None
        self.call_later(self.open)

    async def share(self, request: Request, listed: bool) -> None:
        await self._seek_people(lambda person: self.lobby.open_shared(person, request, listed), [])

    async def _seek_people(
        self, find: Callable[[Person], Awaitable[PlayerSession]], missing: list[str]
    ) -> None:
        """Nobody sits with people under a name that they didn't choose."""
        if self.profile.stored.name:
            await self._seek(find)
            return
        from cardgames_tui.ui.pages.questions import NameScreen

        self._opening = lambda room: room._seek(find)
        self.push_screen(NameScreen(first=True, missing=missing))

    async def _seek(self, find: Callable[[Person], Awaitable[PlayerSession]]) -> None:
        self.sit(await find(self.profile.person), partial(self._seek, find))

    def practise(self, record: Record, move: int) -> None:
        self.stand_up()
        game = record.round.game
        onwards = partial(self.play, Request(game.id, {"variant": game.variant}))
        self.sit(self.lobby.practise(self.profile.person, record, move), onwards)

    def sit(
        self, chair: PlayerSession, onwards: Callable[[], Awaitable[None]] | None = None
    ) -> None:
        """`onwards` leads to the table that was wanted, if this one is unfinished business."""
        self.stand_up()
        self.chair = chair
        self.go_home()
        self.push_screen(TableScreen(chair, onwards))

    def stand_up(self, dropped: bool = False) -> None:
        if self.chair:
            self.alert.clear()
            self.chair.leave(dropped)
            self.chair = None

    def go_home(self) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def show_help(self, game: AnyGame | None) -> None:
        from cardgames_tui.ui.pages.help import HelpScreen

        self.push_screen(HelpScreen(game))

    def show_settings(self) -> None:
        from cardgames_tui.ui.pages.settings import SettingsScreen

        self.push_screen(SettingsScreen())

    def switch_language(self) -> None:
        self.profile.change(("language",), "zh" if self.profile.words.language == "en" else "en")

    def switch_discreet(self) -> None:
        self.profile.discreet = not self.profile.discreet

    async def action_quit(self) -> None:
        self.stand_up()
        self.exit()
