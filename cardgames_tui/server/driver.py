"""A Textual driver whose terminal is on another machine."""

from collections.abc import Callable
from typing import Any

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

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


class RemoteDriver(Driver):
    """Hands an app's output to `send`, and is given its input and size by the visitor."""

    def __init__(self, app: App[None], send: Callable[[str], None], **options: Any) -> None:
        super().__init__(app, **options)
        self._send = send

    def write(self, data: str) -> None:
        self._send(data)

    def send_message(self, message: Message) -> None:
        """Input is read on the app's own thread, so it needs no hand-over between threads."""
        self._app.post_message(message)

    def resize(self, columns: int, lines: int) -> None:
        size = Size(columns, lines)
        self.send_message(events.Resize(size, size))

    def start_application_mode(self) -> None:
        self.write(ENTER)

    def disable_input(self) -> None:
        """The visitor stops feeding it once the app has ended."""

    def stop_application_mode(self) -> None:
        self.write(LEAVE)
