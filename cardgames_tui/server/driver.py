"""A Textual driver whose terminal is at the far end of an SSH channel."""

from collections.abc import Callable

from textual import events
from textual.driver import Driver
from textual.geometry import Size

# The alternate screen, no cursor, no wrapping, bracketed paste, and clicks and drags in SGR form.
_MODES = (
    ("1049", True),
    ("25", False),
    ("7", False),
    ("2004", True),
    ("1002", True),
    ("1006", True),
)
ENTER = "".join(f"\x1b[?{mode}{'h' if on else 'l'}" for mode, on in _MODES)
LEAVE = "".join(f"\x1b[?{mode}{'l' if on else 'h'}" for mode, on in reversed(_MODES))


class ChannelDriver(Driver):
    send: Callable[[str], None]  # set by the visit, before the first frame

    def write(self, data: str) -> None:
        self.send(data)

    def resize(self, columns: int, lines: int) -> None:
        size = Size(columns, lines)
        self.send_message(events.Resize(size, size))

    def start_application_mode(self) -> None:
        self.write(ENTER)

    def disable_input(self) -> None:
        """The visit stops feeding it once the app has ended."""

    def stop_application_mode(self) -> None:
        self.write(LEAVE)
