"""Writing to the terminal past Textual's compositor, which would cost half as much again a key."""

from dataclasses import dataclass

from rich.color import ColorSystem
from rich.console import Console
from textual._compositor import CompositorUpdate
from textual.screen import Screen

from cardgames_tui.ui.drawing.canvas import Canvas, as_output


@dataclass
class _Output(CompositorUpdate):
    text: str

    def render_segments(self, console: Console) -> str:
        return self.text


def can_write(screen: Screen[None]) -> bool:
    """Not while Textual has something of its own to draw there."""
    return screen.is_active and not screen.focused and not screen.app._batch_count


def write(screen: Screen[None], text: str) -> None:
    """At once, without waiting for the next frame."""
    screen.app._display(screen, _Output(text))  # type: ignore[arg-type]


def write_changes(screen: Screen[None], old: Canvas, new: Canvas, depth: ColorSystem) -> None:
    """Only the cells that differ."""
    rows = enumerate(zip(old.rows, new.rows, strict=True))
    if changes := "".join([as_output(before, after, y, depth) for y, (before, after) in rows]):
        write(screen, changes + "\x1b[0m")
