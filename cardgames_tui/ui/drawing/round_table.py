"""Two to six seats round a table, with the watcher at the bottom."""

from collections.abc import Sequence

from textual.geometry import Region

from cardgames_tui.text import Words
from cardgames_tui.ui.drawing.canvas import Canvas, Span
from cardgames_tui.ui.drawing.cards import Size
from cardgames_tui.ui.drawing.seat import SeatDisplay

TEXT_LINES = 3  # a seat's plate, label and payment
MARGIN = 2


def _paint_place(canvas: Canvas, words: Words, box: Region, place: SeatDisplay, size: Size) -> None:
    theme, fan = canvas.theme, place.fan
    canvas.centre(box, box.y, *place.plate(theme, box.width))
    if size.span(len(fan.cards)) > box.width + len(fan.cards):
        size = Size.of_height(3)._replace(height=size.height)  # a long hand, on narrower cards
    if fan.action or len(fan.cards) <= 3:  # few enough to lie side by side, if there is room
        apart = size._replace(step=size.width + 1)
        size = apart if apart.span(3) <= box.width else size
    x = box.x + (box.width - fan.span(size, box.width)) // 2
    if not fan.cards:
        _paint_spot(canvas, Region(box.x + (box.width - size.width) // 2, box.y + 1, *size[:2]))
    fan.paint(canvas, words, x, box.y + 1, size, box.width)
    below = box.y + 1 + size.height + (fan.cursor is not None)
    canvas.centre(box, below, *place.tag(theme))
    canvas.centre(box, below + 1, *place.payment(theme, box.width))


def _paint_spot(canvas: Canvas, area: Region) -> None:
    """The mark on the felt where cards will go."""
    if canvas.theme.coloured:
        ink, inner = canvas.theme.text._replace(colour=canvas.theme.badge.ground), area.width - 2
        for y in area.line_range:
            canvas.put(area.x, y, f"│{' ' * inner}│", ink)
        canvas.put(area.x, area.y, f"╭{'─' * inner}╮", ink)
        canvas.put(area.x, area.bottom - 1, f"╰{'─' * inner}╯", ink)


def paint(
    canvas: Canvas,
    words: Words,
    area: Region,
    places: Sequence[SeatDisplay],
    middle: Sequence[Span],
) -> None:
    """Play runs anticlockwise: up the right side, across the top and down the left."""
    area = area.shrink((0, MARGIN, 2 + (area.height > 30), MARGIN))
    sides = len(places) > 3
    across = len(places) - 1 - 2 * sides
    if not sides:
        height = (area.height - 3) // 2 - TEXT_LINES
    else:  # one seat at the top leaves the corners free, so the sides can overlap it by a line
        height = (area.height + (across == 1)) // 3 - TEXT_LINES
    narrow = area.width // 3 - 1
    size = Size.of_height(min(height, 7 if not sides else 6 if narrow > 31 else 5))
    tall = size.height + TEXT_LINES

    wide = area.width // across if across > 1 or not sides else area.width - 2 * narrow + 2
    left = area.x + (area.width - wide * across) // 2
    boxes = [
        Region(left + wide * column, area.y, wide - 1, tall) for column in reversed(range(across))
    ]
    centre = Region(area.x + 2, area.y + tall, area.width - 4, area.height - 2 * tall)
    if sides:
        y = area.y + (area.height - tall) // 2
        boxes = [
            Region(area.right - narrow, y, narrow, tall),
            *boxes,
            Region(area.x, y, narrow, tall),
        ]
        centre = Region(area.x, centre.y, area.width, centre.height).shrink(
            (0, narrow + 1, 0, narrow + 1)
        )
    own = Region(area.x, area.bottom - tall, area.width, tall)
    for box, place in zip([own, *boxes], places, strict=True):
        _paint_place(canvas, words, box, place, size)
    canvas.paragraphs(centre, middle)
