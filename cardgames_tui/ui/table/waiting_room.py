"""A shared table before its first deal."""

from textual.geometry import Region

from cardgames_tui.controller.session import Gathering
from cardgames_tui.text import Words
from cardgames_tui.ui.drawing.canvas import Canvas
from cardgames_tui.ui.table import discreet


def paint(canvas: Canvas, words: Words, area: Region, here: Gathering, invitation: str) -> None:
    theme = canvas.theme
    empty_seats = [(words("gather.empty"), theme.faint)] * (here.seats - len(here.names))
    lines = [
        (words("fact.code", code=here.code), theme.accent),
        (words("gather.invite", code=here.code, ssh=invitation), theme.text),
        ("", theme.text),
        *((name, theme.strong) for name in here.names),
        *empty_seats,
    ]
    if words.discreet:
        discreet.paint_texts(canvas, area, [text for text, _ in lines if text])
    else:
        canvas.paragraphs(area.shrink((1, 3, 4, 3)), lines)
