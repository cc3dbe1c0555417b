"""Two moves side by side, as cards."""

from textual.geometry import Region

from cardgames_tui.rules.values import Action
from cardgames_tui.text import Words
from cardgames_tui.ui.drawing.canvas import Canvas
from cardgames_tui.ui.drawing.cards import NARROWEST_STEP, Fan, Size
from cardgames_tui.ui.table.coaching import Coaching

GAP = 4


def paint_compared(
    canvas: Canvas,
    words: Words,
    coaching: Coaching,
    worse: tuple[str, Action],
    better: tuple[str, Action],
) -> None:
    """Each move is under its heading. One that has no cards is named."""
    theme, size = canvas.theme, Size.of_height(canvas.height - 1)
    fans = [Fan((coaching.cards(action),)) for _, action in (worse, better)]
    # Half each, unless a long play needs more to show its ranks.
    room = canvas.width - GAP
    left_needs, right_needs = (
        size._replace(step=NARROWEST_STEP).span(len(fan.cards)) for fan in fans
    )
    left = room // 2
    if left_needs + right_needs <= room:
        left = max(left_needs, min(left, room - right_needs))
    areas = Region(0, 0, left, canvas.height), Region(left + GAP, 0, room - left, canvas.height)
    inks = theme.text, theme.accent
    for (heading, action), fan, area, ink in zip((worse, better), fans, areas, inks, strict=True):
        canvas.centre(area, 0, (heading, ink))
        if fan.cards:
            x = area.x + (area.width - fan.span(size, area.width)) // 2
            fan.paint(canvas, words, x, 1, size, area.width)
        else:
            name = f" {coaching.label(words, action)} "
            canvas.centre(area, 1 + size.height // 2, (name, theme.button))
