"""A UTF-8 file that a person also edits, and that is rewritten in the form they gave it."""

import os
import re
import shutil
from pathlib import Path
from typing import NamedTuple, Self

_BYTE_ORDER_MARK = "\ufeff"
_LINE_END = re.compile("\r\n?|\n")


class TextFile(NamedTuple):
    """A file's text with plain line ends, and what is needed to write it back."""

    path: Path
    text: str = ""
    mark: str = ""
    line_end: str = os.linesep

    @classmethod
    def read(cls, path: Path) -> Self:
        """A file that doesn't exist yet is empty."""
        try:
            content = path.read_bytes().decode()
        except (FileNotFoundError, NotADirectoryError):
            return cls(path)
        mark = _BYTE_ORDER_MARK if content.startswith(_BYTE_ORDER_MARK) else ""
        first_end = _LINE_END.search(content)
        text = _LINE_END.sub("\n", content.removeprefix(mark))
        return cls(path, text, mark, first_end[0] if first_end else os.linesep)

    def rewrite(self, text: str) -> None:
        """All at once, so that a failure leaves the old file whole."""
        path = self.path.resolve()  # through a link into someone's dotfiles, not over it
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(f".{os.getpid()}")
        try:
            with draft.open("w", encoding="utf-8", newline=self.line_end) as stream:
                if path.exists():
                    shutil.copymode(path, draft)
                stream.write(self.mark + text)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
