"""The sign that bursts over the table for a bomb, a spring or a big hand."""

from typing import NamedTuple

from textual.geometry import Region

from cardgames_tui.text.layout import width
from cardgames_tui.ui.drawing import art
from cardgames_tui.ui.drawing.canvas import Canvas
from cardgames_tui.ui.drawing.sprites import sprite

BANNER_TICKS = 22
OPENING_TICKS = 4
HEIGHT = 7
EMBLEM_WIDTH = 10


class Banner(NamedTuple):
    """What the sign says, and which of `art.EMBLEMS` stands on each side."""

    emblem: str
    title: str
    detail: str = ""


def paint_banner(canvas: Canvas, area: Region, banner: Banner, tick: int) -> None:
    """It opens outwards from the middle of the area, and then its lights chase round."""
    theme, ink = canvas.theme, canvas.theme.banner
    full = max(width(banner.title), width(banner.detail)) + 2 * EMBLEM_WIDTH + 12
    columns = min(area.width, full * min(tick + 1, OPENING_TICKS) // OPENING_TICKS)
    sign = Region(
        area.x + (area.width - columns) // 2, area.y + (area.height - HEIGHT) // 2, columns, HEIGHT
    )
    canvas.fill(sign, ink)
    lights = ("*  " * columns)[tick // 2 % 3 :][:columns]
    for y in (sign.y, sign.bottom - 1):
        canvas.put(sign.x, y, lights, ink)
    if tick + 1 < OPENING_TICKS:
        return
    if canvas.blocks:
        emblem = sprite(theme, art.EMBLEMS[banner.emblem], ((".", ink.ground),))
        canvas.stamp(sign.x + 3, sign.y + 1, emblem)
        canvas.stamp(sign.right - 3 - EMBLEM_WIDTH, sign.y + 1, emblem)
    canvas.centre(sign, sign.y + 2, (f" {banner.title} ", theme.main))
    canvas.centre(sign, sign.y + 4, (banner.detail, ink))
