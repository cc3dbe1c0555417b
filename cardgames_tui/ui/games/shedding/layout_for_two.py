"""Where everything goes when one rival sits opposite. The near half is as it is for three."""

from collections.abc import Sequence

from textual.geometry import Offset, Region

from cardgames_tui.text import Words
from cardgames_tui.text.layout import clip
from cardgames_tui.ui.drawing.canvas import Canvas, Span, spans_width
from cardgames_tui.ui.drawing.cards import Fan, Rows
from cardgames_tui.ui.drawing.faces import paint_face
from cardgames_tui.ui.games.shedding.layout import Layout, Side, count_spans, lay_out, paint_own


def _paint_opposite(canvas: Canvas, words: Words, layout: Layout, side: Side) -> Region:
    """The rival's plate, portrait and hand. Returns the lines that the hand takes."""
    area, seat, size = layout.area, side.seat, layout.hand_size
    plate = seat.plate(canvas.theme, area.width // 2)
    canvas.write(area.right - spans_width(plate), area.y, plate)
    if side.left:
        canvas.write(area.x, area.y, count_spans(canvas, words, side.left))
    top = layout.columns[0].y
    paint_face(canvas, area.right - layout.face.width, top, seat.face, layout.face, seat.active)
    row = Region(area.x, top, layout.hand.width, size.height)
    fan = Fan((side.open_hand or (None,) * side.left,))
    span = fan.span(size, row.width)
    x = min(area.x + (area.width - span) // 2, row.right - span)
    fan.paint(canvas, words, x, top, size, row.width)
    return row


def _paint_turn(
    canvas: Canvas, words: Words, layout: Layout, zone: Region, side: Side, hand_y: int
) -> None:
    """A seat's last play or pass, under its name."""
    theme, seat = canvas.theme, side.seat
    if not seat.label:
        return
    if side.sliding is None:
        label = f"{seat.name} · {seat.label}" if seat.fan.cards else seat.name
        canvas.centre(zone, zone.y - 1, (clip(label, zone.width), theme.faint))
    if not seat.fan.cards:
        canvas.centre(zone, zone.y + zone.height // 2, (f" {seat.label} ", theme.bubble))
        return
    rows = Rows.fitting(seat.fan.cards, zone.width, zone.height, layout.play_size)
    at = Offset(zone.x + (zone.width - rows.span(zone.width)) // 2, zone.y)
    if side.sliding is not None:
        at = Offset(at.x, hand_y).blend(at, side.sliding)
    rows.paint(canvas, words, at, zone.width)


def paint(
    canvas: Canvas,
    words: Words,
    area: Region,
    sides: Sequence[Side],
    hand: Fan,
    middle: Sequence[Span],
) -> Layout:
    """`sides` are the watcher and the rival. Each one's play lies on its portrait's side."""
    layout, (mine, rival) = lay_out(area), sides
    paint_own(canvas, words, layout, mine, hand)
    opposite = _paint_opposite(canvas, words, layout, rival)
    turns = layout.own_zone
    story = Region(turns.x, opposite.bottom, turns.width, turns.y - 1 - opposite.bottom)
    canvas.paragraphs(story, middle)
    # A long play needs more of the row than a short one does.
    weights = [len(side.seat.fan.cards) + 8 for side in sides]
    row = Region(layout.area.x + 1, turns.y, layout.area.width - 2, turns.height)
    if sum(weights) * layout.play_size.step <= turns.width:
        row = turns
    left, right = row.split_vertical(row.width * weights[0] // sum(weights))
    _paint_turn(canvas, words, layout, left, mine, layout.hand.y - 1)
    _paint_turn(canvas, words, layout, right, rival, opposite.y)
    return layout
