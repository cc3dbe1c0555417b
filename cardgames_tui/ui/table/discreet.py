"""Any table as plain lines that look like a log, for offices and for screen readers."""

from collections.abc import Sequence
from typing import Any

from textual.geometry import Region

from cardgames_tui.text import phrases
from cardgames_tui.text.layout import width, wrap
from cardgames_tui.ui.drawing.canvas import Canvas
from cardgames_tui.ui.drawing.seat import SeatDisplay
from cardgames_tui.ui.table.drawing import TableDrawing

Piece = tuple[str, int | None]  # text, and the number of the card that it stands for


def _pieces(drawing: TableDrawing[Any], seat: SeatDisplay) -> list[Piece]:
    details = [seat.badge, "" if seat.purse is None else str(seat.purse), seat.status]
    about = f" ({', '.join(filter(None, details))})" if any(details) else ""
    pieces: list[Piece] = [(f"{'*' if seat.active else '-'} {seat.name}{about}: ", None)]
    fan, number = seat.fan, 0
    for group in fan.groups:
        pieces += [("/ ", None)] * bool(number and group)
        for card in group:
            text = phrases.cards_text(drawing.words, [card], drawing.view.game.suits_count)
            text = f"[{text}]" if number in fan.raised else text
            pieces.append((f"{'>' * (number == fan.cursor)}{text} ", number))
            number += 1
    payment = "".join(text for text, _ in seat.payment(drawing.theme, 80))
    return pieces + [(f"{word} ", None) for word in f"{seat.label} {payment}".split()]


def paint(
    canvas: Canvas, area: Region, drawing: TableDrawing[Any], log: Sequence[str]
) -> tuple[int, int]:
    """Fills the area from the bottom up. Returns the lines for the prompt and the buttons."""
    own, *others = drawing.seats()
    y, ink = area.bottom - 3, canvas.theme.text
    for seat in (own, *reversed(others)):
        rows: list[list[Piece]] = [[]]
        for piece in _pieces(drawing, seat):
            if sum(width(text) for text, _ in (*rows[-1], piece)) > area.width - 1:
                rows.append([("    ", None)])
            rows[-1].append(piece)
        for row in reversed(rows):
            x = area.x + 1
            for text, number in row:
                if number is not None and seat.fan.action:
                    region = Region(x, y, width(text), 1)
                    canvas.on_click(region, f"{seat.fan.action}({number})", card=number)
                x = canvas.put(x, y, text, ink)
            y -= 1
    story = [text for text, _ in drawing.story() if drawing.view.outcome]
    lines = [line for text in (*log, *story, "") for line in wrap(text, area.width - 2)]
    for line_y, line in zip(range(y, area.y - 1, -1), reversed(lines), strict=False):
        canvas.put(area.x + 1, line_y, line, ink)
    return area.bottom - 2, area.bottom - 1
