"""Calling a player who may be reading a page, or looking at another window."""

from textual.timer import Timer

from cardgames_tui.controller.session import PlayerSession
from cardgames_tui.ui import direct_output
from cardgames_tui.ui.room_screen import RoomScreen

LAST_CALL_SECONDS = 5  # a page opened on the player's own turn closes with this long to go
BELL, KEEP_TITLE, RESTORE_TITLE = "\a", "\x1b[22;2t", "\x1b[23;2t"
PLAIN_TITLE = "cardgames"  # for a terminal that can't put the old title back


def _set_title(text: str) -> str:
    return f"\x1b]2;{text}\x1b\\"


class TurnAlert:
    """When others wait for the player, brings the table forward, rings and retitles the window."""

    def __init__(self, table: RoomScreen, session: PlayerSession) -> None:
        self._table, self._session = table, session
        self._was_needed = self._retitled = False
        self._last_call: Timer | None = None

    def update(self, dealt: bool) -> None:
        session, needed = self._session, self._session.needed
        if (needed and not self._was_needed) or (dealt and session.shared and session.seats):
            self._bring_forward()
        self._was_needed = needed
        if self._last_call:
            self._last_call.stop()
        if needed and (left := session.seconds_left or 0) > LAST_CALL_SECONDS:
            self._last_call = self._table.set_timer(left - LAST_CALL_SECONDS, self._bring_forward)
        if needed and self._table.profile.settings.alerts:
            self._ring()
        else:
            self.clear()

    def clear(self) -> None:
        if self._retitled:
            self._retitled = False
            direct_output.write(self._table, _set_title(PLAIN_TITLE) + RESTORE_TITLE)

    def _ring(self) -> None:
        if self._retitled:
            return
        self._retitled, words = True, self._table.words
        if self._table.profile.discreet:
            alert = _set_title(f"* {words('discreet_title')}")
        else:
            alert = _set_title(words("your_turn")) + BELL
        direct_output.write(self._table, KEEP_TITLE + alert)

    def _bring_forward(self) -> None:
        while self._table in self._table.app.screen_stack[:-1]:
            self._table.app.pop_screen()
