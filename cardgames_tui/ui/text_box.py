"""A line to type in. Imported when first needed, since a table starts without one."""

from collections.abc import Callable

from textual import events
from textual.widgets import Input

from cardgames_tui.ui.terminal import LONGEST_PASTE


class Entry(Input):
    # The terminal's own colours, which suit every theme and colour depth.
    DEFAULT_CSS = """
    Entry, Entry:focus {
        position: absolute; height: 1; border: none; padding: 0 1;
        color: ansi_default; background: ansi_default; background-tint: ansi_default 0%;
    }
    Entry > .input--cursor, Entry > .input--selection {
        color: ansi_default !important; background: ansi_default !important;
        text-style: reverse !important;
    }
    """

    def __init__(self, text: str, done: Callable[[str], object]) -> None:
        super().__init__(text, max_length=2 * LONGEST_PASTE)
        self.done = done
        self.cursor_blink = False  # blinking would keep an idle link busy

    def on_key(self, event: events.Key) -> None:
        if event.key == "tab":
            event.stop()
