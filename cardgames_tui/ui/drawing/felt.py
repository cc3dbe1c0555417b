"""The table itself: felt inside a rounded wooden rail."""

from functools import lru_cache
from math import sqrt

from textual.geometry import Region

from cardgames_tui.ui.drawing import art
from cardgames_tui.ui.drawing.canvas import Canvas
from cardgames_tui.ui.drawing.sprites import sprite
from cardgames_tui.ui.drawing.themes import Theme

LINES_FOR_INLAY = 30  # a taller table has room for a line printed round the felt


def _inset(y: int, height: int, radius: int, depth: int) -> int | None:
    """Where a row of pixels enters the rounded shape that lies `depth` inside the table's edge."""
    from_edge = min(y, height - 1 - y)
    if from_edge < depth:
        return None
    rise, own_radius = max(0.0, radius - from_edge - 0.5), max(0, radius - depth)
    return max(depth, round(radius - sqrt(max(0.0, own_radius**2 - rise**2))))


@lru_cache(16)
def _table(theme: Theme, columns: int, lines: int, corner: int, flashing: bool) -> Canvas:
    height = 2 * lines
    radius = corner or min(height, columns) // 5
    rings = [(0, "O"), (1, "I"), (2, "f")]
    if lines >= LINES_FOR_INLAY and not corner:
        rings += [(5, "L"), (6, "f")]
    rows = []
    for y in range(height):
        row = "." * columns
        for depth, letter in rings:
            if (x := _inset(y, height, radius, depth)) is not None:
                row = row[:x] + letter * (columns - 2 * x) + row[columns - x :]
        rows.append(row)
    outer, inner = (theme.alarm.ground, theme.main.ground) if flashing else (theme.rail, theme.trim)
    own = (
        (".", theme.shadow),
        ("O", outer),
        ("I", inner),
        ("f", theme.felt.ground),
        ("L", theme.inlay),
    )
    return sprite(theme, " ".join(rows), own)


def paint_suits(canvas: Canvas, area: Region) -> None:
    """The four suits, printed faintly in the middle of the area if it is large enough."""
    theme, scale = canvas.theme, 2 if area.width > 100 else 1
    if canvas.blocks and area.height >= 4 * scale + 3:
        pixels = " ".join(
            "...".join(row) for row in zip(*map(str.split, art.LARGE_SUITS), strict=True)
        )
        suits = sprite(theme, pixels, ((".", theme.felt.ground), ("x", theme.inlay)), scale)
        canvas.stamp(
            area.x + (area.width - suits.width) // 2, area.bottom - suits.height - 1, suits
        )


def paint_table(canvas: Canvas, area: Region, corner: int = 0, flashing: bool = False) -> None:
    """`corner` is a radius in pixels. Without one the corners grow with the table."""
    if canvas.blocks and area.width > 0 and area.height > 0:
        canvas.stamp(
            area.x, area.y, _table(canvas.theme, area.width, area.height, corner, flashing)
        )
