"""Chips, in stacks by value."""

from textual.geometry import Offset, Region

from cardgames_tui.ui.drawing.canvas import Canvas
from cardgames_tui.ui.drawing.sprites import sprite

CHIP_WIDTH = 3
# A chip's value, and its two rows of pixels: the striped rim over its own shadow.
CHIPS = {500: "mwm BBB", 100: "HwH HHH", 50: "bwb BBB", 10: "rwr RRR"}


def paint_chip(canvas: Canvas, at: Offset, value: int = 10) -> None:
    if canvas.blocks:
        canvas.stamp(*at, sprite(canvas.theme, CHIPS[value], ()))
    else:
        canvas.put(*at, "(=)", canvas.theme.accent)


def paint_stacks(canvas: Canvas, area: Region, amount: int) -> None:
    """The amount in as few chips as it takes, piled up from the bottom left as far as they fit."""
    values = []
    stacks = (area.width + 1) // (CHIP_WIDTH + 1)
    for value in CHIPS:
        count, amount = divmod(max(0, amount), value)
        values += [value] * min(count, stacks * area.height)
    for number, value in enumerate(values[: stacks * area.height]):
        stack, height = divmod(number, area.height)
        paint_chip(
            canvas, Offset(area.x + stack * (CHIP_WIDTH + 1), area.bottom - 1 - height), value
        )


def paint_purse(canvas: Canvas, area: Region, chips: int) -> None:
    """Three stacks that stand higher as the purse grows. The plate has the figure."""
    for number, (value, each) in enumerate(((10, 250), (50, 400), (100, 700))):
        x = area.x + number * (CHIP_WIDTH + 1)
        if x + CHIP_WIDTH <= area.right:
            for height in range(min(area.height, -(-chips // each))):
                paint_chip(canvas, Offset(x, area.bottom - 1 - height), value)


def paint_moving(canvas: Canvas, start: Offset, end: Offset, progress: float) -> None:
    """A few chips in a trail, on their way."""
    for lag, value in ((0.3, 100), (0.15, 50), (0.0, 10)):
        if 0 <= progress - lag <= 1:
            paint_chip(canvas, start.blend(end, progress - lag), value)
