"""The title of the terminal's window, which is borrowed to call a player or to pass for a log."""

from cardgames_tui.text import Words

BELL, KEEP_TITLE, RESTORE_TITLE = "\a", "\x1b[22;2t", "\x1b[23;2t"
PLAIN_TITLE = "cardgames"  # for a terminal that can't put the old title back


def _set_title(text: str) -> str:
    return f"\x1b]2;{text}\x1b\\"


class WindowTitle:
    """Knows what the title is. Each method returns what to send to the terminal, if anything."""

    def __init__(self) -> None:
        self._shown = ""  # empty while the window has its own
        self._calling = False

    def call(self, words: Words, calling: bool) -> str:
        """Others have begun or ceased to wait for the player."""
        rings = calling and not self._calling and not words.discreet
        self._calling = calling
        return self.update(words) + (BELL if rings else "")

    def update(self, words: Words) -> str:
        if words.discreet:
            return self._show(("* " if self._calling else "") + words("discreet_title"))
        return self._show(words("your_turn")) if self._calling else self.release()

    def release(self) -> str:
        borrowed, self._shown = self._shown, ""
        return _set_title(PLAIN_TITLE) + RESTORE_TITLE if borrowed else ""

    def _show(self, title: str) -> str:
        before, self._shown = self._shown, title
        if title == before:
            return ""
        return _set_title(title) if before else KEEP_TITLE + _set_title(title)
