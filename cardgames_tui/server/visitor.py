"""One visitor's session: their app, their input within its limits, and their goodbye."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from contextvars import Context
from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

import asyncssh
from textual import constants, events
from textual.app import App
from textual.driver import Driver
from textual.message import Message

from cardgames_tui.controller.lobby import plain_code
from cardgames_tui.rules.refusal import Refusal
from cardgames_tui.server import arrival
from cardgames_tui.server.driver import ChannelDriver
from cardgames_tui.server.limits import TokenBucket
from cardgames_tui.text import Words, language_of
from cardgames_tui.text.plain import harmless
from cardgames_tui.ui import symbols
from cardgames_tui.ui.app import CardRoom, Opening
from cardgames_tui.ui.profile import Profile
from cardgames_tui.ui.terminal import PASTE_SECONDS, Keyboard

if TYPE_CHECKING:
    from cardgames_tui.server.server import Server

RESIZE_SECONDS = 0.1  # a window being dragged is drawn this often
PARTING_SECONDS = 2  # for the client to take its goodbye and hang up
log = logging.getLogger(__name__)


class Visitor(asyncssh.SSHServerSession[bytes]):
    def __init__(
        self,
        house: "Server",
        connection: asyncssh.SSHServerConnection,
        key: str | None,
        address: str,
        on_start: Callable[[], object],
    ) -> None:
        self.address, self.profile = address, cast(Profile | None, None)
        self._house, self._limits, self._connection = house, house.limits, connection
        self._key, self._on_start = key, on_start
        self._loop = asyncio.get_running_loop()
        self._app: CardRoom | None = None
        self._driver: ChannelDriver | None = None
        self._bytes = TokenBucket(self._limits.bytes_a_second, self._limits.burst_seconds)
        self._keys = TokenBucket(self._limits.keys_a_second, self._limits.burst_seconds)
        self._ignored = 0
        self._early: bytes | None = b""  # typed before the app was up
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._ended = False
        self._farewell: Refusal | None = None

    # What asyncssh calls.

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True  # it is only ever read as the name of a game or a table

    def session_started(self) -> None:
        self._on_start()
        self._encoding = symbols.encoding_of(self._channel.get_environment())
        self._keyboard = Keyboard(self._encoding)
        # A context of its own: Textual keeps the current app in a context variable.
        self.task = self._loop.create_task(self._run(), context=Context())
        self._house.track(self.task)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if "resize" not in self._timers:
            self._after("resize", RESIZE_SECONDS, self._resize)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        allowed = self._bytes.take(len(data))
        self._ignore(len(data) - allowed)
        if self._early is None:
            self._type(data[:allowed])
        else:
            self._early = (self._early + data[:allowed])[: self._limits.bytes_a_second]

    def eof_received(self) -> bool:
        self.end(None)
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self.end(None)

    # The app.

    def end(self, reason: Refusal | None) -> None:
        """For any reason but the visitor's own quitting, so their seat is kept for them."""
        if not self._ended:
            self._ended, self._farewell = True, reason
            if self._app:
                self._app.stand_up(dropped=True)
                self._app.exit()

    async def _run(self) -> None:
        environment = {
            **self._channel.get_environment(),
            "TERM": self._channel.get_terminal_type() or "",
        }
        status = 1
        try:
            await self._play(environment)
            status = int(self._farewell is not None and self._farewell.reason != "closing")
        except Refusal as refusal:
            self._farewell = refusal
        except Exception:
            log.exception("A visit failed")
            self._farewell = Refusal("crashed")
        self._ended = True
        self._house.leave(self)
        for timer in self._timers.values():
            timer.cancel()
        words = self.profile.words if self.profile else Words(language_of(environment) or "en")
        self._say_goodbye(words, status)
        self._app = self._driver = None

    async def _play(self, environment: dict[str, str]) -> None:
        house, invitation = self._house, self._house.invitation(self._connection)
        if self._channel.get_terminal_type() is None:
            raise Refusal("need_pty", ssh=invitation)
        command = arrival.read_command(self._channel.get_command() or "")
        user = self._connection.get_extra_info("username")
        profile = await arrival.profile_for(
            house.lobby.store, self._key, command, user, environment
        )
        house.receive(self, profile.key)
        self.profile, profile.invitation = profile, invitation
        profile.has_symbols = symbols.can_encode(self._encoding)
        if self._ended:
            return
        driver_class = cast(type[Driver], self._make_driver)
        opening = self._opening(command.opening)
        app = self._app = CardRoom(profile, house.lobby, opening, driver_class, self._identify)
        app.when_drawn = self._catch_up
        try:
            await app.run_async(size=self._size())
        finally:
            app.stand_up(dropped=app.failure is not None)
        if app.failure:
            raise Refusal("crashed")

    async def _identify(self, rejoin_code: str) -> Profile:
        """Go on as the guest whose code it is, at the same terminal."""
        command = arrival.Command(rejoin_code=plain_code(rejoin_code) or "?")
        guest = await arrival.profile_for(self._house.lobby.store, None, command, "", {})
        assert self.profile
        self._house.change_key(self, self.profile.key, guest.key)
        self.profile = replace(
            self.profile,
            key=guest.key,
            stored=guest.stored,
            flags={},
            rejoin_code=guest.rejoin_code,
        )
        return self.profile

    def _catch_up(self) -> None:
        early, self._early = self._early, None
        self._resize()
        self._type(early or b"")

    @staticmethod
    def _opening(asked: Opening | None) -> Opening:
        async def open_room(room: CardRoom) -> None:
            if asked:
                await asked(room)
            elif code := room.lobby.last_table(room.profile.key):
                await room.join(code)

        return open_room

    def _make_driver(self, app: App[None], **options: Any) -> ChannelDriver:
        self._driver = ChannelDriver(app, **options)
        self._driver.send = self._send
        return self._driver

    def _say_goodbye(self, words: Words, status: int) -> None:
        lines = [harmless(words.refusal(self._farewell))] if self._farewell else []
        if self.profile and self.profile.rejoin_code and self.profile.settings.name:
            lines.append(
                words("serve.rejoin", ssh=self.profile.invitation, code=self.profile.rejoin_code)
            )
        self._send("".join(f"{line}\r\n" for line in lines))
        self._channel.exit(status)
        self._loop.call_later(PARTING_SECONDS, self._connection.abort)

    # Input and output.

    def _after(self, name: str, seconds: float, run: Callable[[], object]) -> None:
        if name in self._timers:
            self._timers[name].cancel()
        if not self._ended:
            # Even a cancelled timer holds its context until it is due, and the app is in that.
            self._timers[name] = self._loop.call_later(seconds, run, context=Context())

    def _tell(self, refusal: Refusal) -> None:
        if self._app and not self._ended:
            self._app.post_message(CardRoom.Notice(refusal))

    def _size(self) -> tuple[int, int]:
        columns, lines, _, _ = self._channel.get_terminal_size()
        return min(columns or 80, self._limits.columns), min(lines or 24, self._limits.lines)

    def _resize(self) -> None:
        self._timers.pop("resize", None)
        if self._driver and not self._ended:
            self._driver.resize(*self._size())
            columns, lines, _, _ = self._channel.get_terminal_size()
            if columns > self._limits.columns or lines > self._limits.lines:
                self._tell(
                    Refusal("window", columns=self._limits.columns, lines=self._limits.lines)
                )

    def _ignore(self, count: int) -> None:
        self._ignored += count
        if self._ignored > self._limits.flood_bytes:
            self.end(Refusal("flood"))
            self._loop.call_later(0.2, self._connection.abort)  # or we would go on decrypting it
            self._ignored = -(2**62)
        elif count and "warn" not in self._timers:
            self._after("warn", 0.2, self._warn)

    def _warn(self) -> None:
        del self._timers["warn"]
        self._tell(Refusal("input_rate"))

    def _type(self, data: bytes) -> None:
        idle = Refusal("idle", minutes=round(self._limits.idle_seconds / 60))
        self._after("idle", self._limits.idle_seconds, lambda: self.end(idle))
        self._house.last_input = self._loop.time()
        self._deliver(self._keyboard.feed(data))
        if b"\x1b" in data or "paste" in self._timers:
            self._after("escape", constants.ESCAPE_DELAY + 0.01, self._tick)
            self._after("paste", PASTE_SECONDS + 0.01, self._tick)

    def _tick(self) -> None:
        self._deliver(self._keyboard.tick())

    def _deliver(self, messages: Iterable[Message]) -> None:
        for message in messages:
            moving = isinstance(message, events.MouseMove)  # never worth losing a key for
            if not self._keys.take(1, sparing=moving * self._keys.most / 2):
                self._ignore(not moving)
            elif self._driver and not self._ended:
                self._driver.process_message(message)

    def _send(self, text: str) -> None:
        if self._channel.is_closing():
            return
        # asyncssh has no public way to see what the socket itself has still to send.
        transport = self._connection._transport
        in_socket = transport.get_write_buffer_size() if transport else 0
        if self._channel.get_write_buffer_size() + in_socket <= self._limits.unsent_bytes:
            self._channel.write(text.encode(self._encoding, "replace"))
        elif not self._ended:
            self.end(None)
            self._connection.disconnect(
                asyncssh.DISC_BY_APPLICATION, self._house.words("no.stalled")
            )
