"""Calling a player who may be reading a page, or looking at another window."""

from textual.timer import Timer

from cardgames_tui.controller.session import PlayerSession
from cardgames_tui.ui import direct_output
from cardgames_tui.ui.room_screen import RoomScreen

LAST_CALL_SECONDS = 5  # a page opened on the player's own turn closes with this long to go


class TurnAlert:
    """When others wait for the player, brings the table forward, rings and retitles the window."""

    def __init__(self, table: RoomScreen, session: PlayerSession) -> None:
        self._table, self._session = table, session
        self._was_needed = False
        self._last_call: Timer | None = None

    def update(self, dealt: bool, will_pass: bool) -> None:
        """A turn on which the player will pass automatically is none to call them for."""
        session, needed = self._session, self._session.needed and not will_pass
        if (needed and not self._was_needed) or (dealt and session.shared and session.seats):
            self._bring_forward()
        self._was_needed = needed
        if self._last_call:
            self._last_call.stop()
        if needed and (left := session.seconds_left or 0) > LAST_CALL_SECONDS:
            self._last_call = self._table.set_timer(left - LAST_CALL_SECONDS, self._bring_forward)
        self._call(needed and self._table.profile.settings.alerts)

    def clear(self) -> None:
        self._call(False)

    def _call(self, calling: bool) -> None:
        if change := self._table.profile.window_title.call(self._table.words, calling):
            direct_output.write(self._table, change)

    def _bring_forward(self) -> None:
        while self._table in self._table.app.screen_stack[:-1]:
            self._table.app.pop_screen()
