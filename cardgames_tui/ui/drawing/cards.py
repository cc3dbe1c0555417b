"""Drawing cards, alone and overlapping in a fan."""

from collections.abc import Collection
from functools import cache, lru_cache
from typing import NamedTuple

from textual.geometry import Region

from cardgames_tui.rules.cards import SUITS, Card, Faces, parse_cards
from cardgames_tui.text import Words
from cardgames_tui.text.layout import width
from cardgames_tui.text.phrases import rank_text, suit_text
from cardgames_tui.ui.drawing.canvas import Canvas
from cardgames_tui.ui.drawing.themes import Ink, Theme

# How many pips go in each of five lines, as on a printed card.
_PIPS = dict(
    zip(
        "A23456789T",
        ("00100", "10001", "10101", "20002", "20102", "20202", "21202", "21212", "22122", "22222"),
        strict=True,
    )
)


class Size(NamedTuple):
    """A card's size in cells."""

    width: int
    height: int
    step: int = 3  # from one card's left edge to the next

    @classmethod
    def of_height(cls, height: int) -> "Size":
        return cls(
            *{2: (4, 2), 3: (5, 3), 4: (6, 4), 5: (7, 5), 6: (9, 6, 4)}.get(height, (11, 7, 4))
        )

    def span(self, cards: int) -> int:
        return self.width + self.step * (cards - 1) if cards else 0

    def within(self, room: int, cards: int) -> "Size":
        """Overlapping more, if that is what it takes."""
        step = min(self.step, (room - self.width) // max(1, cards - 1))
        return self._replace(step=max(1, step))


@cache
def _back(theme: Theme, ascii: bool, columns: int, lines: int) -> Canvas:
    picture, inner = Canvas(columns, lines, theme, ascii), columns - 2
    if lines < 3:
        top = middle = bottom = "▏" + ("#" if ascii else "░") * inner + " "
    elif ascii:
        top, middle, bottom = (f"{side}{fill * inner}{side}" for side, fill in ("+-", "|#", "+-"))
    else:
        top, middle, bottom = f"╭{'─' * inner}╮", f"│{'░' * inner}│", f"╰{'─' * inner}╯"
    for y, line in enumerate([top, *[middle] * (lines - 2), bottom]):
        picture.put(0, y, line, theme.back)
    return picture


@lru_cache(2048)
def _face(
    theme: Theme, words: Words, card: Card, columns: int, lines: int, showing: int, lifted: bool
) -> Canvas:
    picture, area = Canvas(columns, lines, theme, words.ascii), Region(0, 0, columns, lines)
    paper = theme.raised if lifted else theme.card
    suit_number = SUITS.index(card.suit) if card.suit else int(card.rank == "R")
    ink = Ink(theme.suits[suit_number], paper.ground, theme.coloured, paper.reverse)
    rank, suit = rank_text(words, card.rank), suit_text(words, card.suit)
    if card.is_joker:
        rank, suit = words(f"joker.corner.{card.rank}").split()
    for line in range(lines):
        picture.put(0, line, "▏".ljust(columns), paper)
    indent = int(showing > max(width(rank), width(suit)))
    picture.put(indent, 0, rank, ink)
    picture.put(indent, 1, suit, ink)
    if showing < columns or lines < 3:
        return picture
    picture.put(columns - 1 - width(rank), lines - 1, rank, ink)
    if card.is_joker and columns >= 7:
        picture.centre(area, lines // 2, (words("joker.face"), ink))
    elif lines >= 7 and card.rank in _PIPS:
        picture.put(indent, 1, "  ", ink)
        for line, pips in enumerate(_PIPS[card.rank], 1):
            picture.centre(area, line, ((" " * (4 - width(suit))).join([suit] * int(pips)), ink))
    elif lines >= 7:
        for line, text in enumerate((suit, f"[ {rank} ]", suit), 2):
            picture.centre(area, line, (text, ink))
    elif lines >= 5:
        picture.centre(area, lines // 2, (suit, ink))
    elif lines == 4:
        picture.put(columns - 1 - width(suit), lines - 2, suit, ink)
    return picture


@lru_cache(1024)
def _offsets(lengths: tuple[int, ...], size: Size, room: int) -> list[int]:
    """Groups stand apart if there is room, and otherwise show a wider edge, or none."""
    groups, size = list(filter(None, lengths)), size.within(room, sum(lengths))
    spare = (room - size.span(sum(lengths))) // max(1, len(groups) - 1)
    gap = max(0, min(spare, size.width - size.step + 1))
    starts = [number * gap for number, length in enumerate(groups) for _ in range(length)]
    return [start + place * size.step for place, start in enumerate(starts)]


class Fan(NamedTuple):
    """Groups of cards in a row. Cards are numbered from 0 across all the groups."""

    groups: tuple[Faces, ...]
    raised: Collection[int] = ()
    cursor: int | None = None
    action: str = ""  # what a click on a card runs, with the card's number

    @property
    def cards(self) -> Faces:
        return sum(self.groups, ())

    def offsets(self, size: Size, room: int) -> list[int]:
        return _offsets(tuple(map(len, self.groups)), size, room)

    def span(self, size: Size, room: int) -> int:
        return self.offsets(size, room)[-1] + size.width if self.cards else 0

    def paint(self, canvas: Canvas, words: Words, x: int, y: int, size: Size, room: int) -> None:
        offsets, theme, (columns, lines, _) = self.offsets(size, room), canvas.theme, size
        for place, (card, offset) in enumerate(zip(self.cards, offsets, strict=True)):
            left, lifted = x + offset, place in self.raised
            showing = offsets[place + 1] - offset if place + 1 < len(offsets) else columns
            if card is None:
                picture = _back(theme, canvas.ascii, columns, lines)
            else:
                picture = _face(theme, words, card, columns, lines, showing, lifted)
            canvas.stamp(left, y - lifted, picture)
            if place == self.cursor:
                canvas.put(left + min(showing, columns) // 2, y + lines, "▲", theme.accent)
            if self.action:
                area = Region(left, y - lifted, columns, lines)
                canvas.on_click(area, f"{self.action}({place})", card=place)


def paint_sample(canvas: Canvas, words: Words, written: str) -> None:
    """Cards as an ornament, as tall as the canvas. A slash parts them into groups."""
    fan, size = Fan(tuple(map(parse_cards, written.split("/")))), Size.of_height(canvas.height)
    x = (canvas.width - fan.span(size, canvas.width)) // 2
    fan.paint(canvas, words, x, 0, size, canvas.width)
