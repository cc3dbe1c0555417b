"""A filled chart of a run of values."""

from collections.abc import Callable, Collection, Sequence

from textual.geometry import Region

from cardgames_tui.text.layout import width
from cardgames_tui.ui.drawing.canvas import Canvas
from cardgames_tui.ui.drawing.themes import Ink

WIDEST_BAR = 8
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_ASCII_EIGHTHS = " ___==###"


def paint_chart(
    canvas: Canvas,
    area: Region,
    values: Sequence[float],
    span: tuple[float, float],
    even: float,
    label: Callable[[float], str],
    marked: Collection[int] = (),
    numbered: bool = False,
) -> None:
    """Values above `even` are drawn as gains. The last line has ▲ under the marked ones."""
    theme, (low, high), lines = canvas.theme, span, area.height - 1
    margin = max(width(label(value)) for value in span) + 1
    columns, eighths = area.width - margin, _ASCII_EIGHTHS if canvas.ascii else _EIGHTHS

    def height(value: float) -> int:
        return 1 + round((value - low) / (high - low) * (8 * lines - 1))

    def line_of(value: float) -> int:
        return area.y + lines - 1 - (height(value) - 1) // 8

    canvas.put(area.x + margin, line_of(even), "─" * columns, theme.faint)
    for value in (low, high, even):
        canvas.put(area.x, line_of(value), label(value).rjust(margin - 1), theme.faint)
    each = min(columns // len(values), WIDEST_BAR)
    bars: Sequence[int] = range(len(values))
    if each < 3:  # too many for bars with gaps: one column each, stretched over the width
        each, bars = 1, [round(x * (len(values) - 1) / (columns - 1)) for x in range(columns)]
    for place, index in enumerate(bars):
        x, thickness = area.x + margin + place * each, max(1, each - 1)
        ink = theme.gain if values[index] >= even else theme.loss
        ink = theme.accent if index in marked else ink
        for line in range(lines):
            filled = min(8, height(values[index]) - 8 * line)
            if filled == 8 and theme.coloured:  # a block glyph can leave gaps between lines
                canvas.put(x, area.y + lines - 1 - line, " " * thickness, Ink(None, ink.colour))
            elif filled > 0:
                canvas.put(x, area.y + lines - 1 - line, eighths[filled] * thickness, ink)
        caption = "▲" * (index in marked) + (str(index + 1) if numbered and each > 1 else "")
        ink = theme.accent if index in marked else theme.faint
        canvas.put(x + max(0, thickness - len(caption)) // 2, area.y + lines, caption, ink)
