"""Where everything goes on a 斗地主 table."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textual.geometry import Region

from cardgames_tui.rules.cards import Faces
from cardgames_tui.text import Words
from cardgames_tui.text.layout import width
from cardgames_tui.text.phrases import rank_text
from cardgames_tui.ui.drawing.canvas import Canvas, Span, spans_width
from cardgames_tui.ui.drawing.cards import Fan, Size
from cardgames_tui.ui.drawing.seat import SeatDisplay

WARNING_CARDS = 2
SHOWN_WIDTH = 36
MINI = Size.of_height(2)


class Side(NamedTuple):
    """One of the three seats."""

    seat: SeatDisplay  # its fan is what lies on the table before the seat
    left: int  # cards in hand
    shown: str = ""  # those cards as text, when they can be seen


class Felt(NamedTuple):
    """Everything on the table."""

    sides: Sequence[Side]  # the watcher, the seat on the right, the seat on the left
    hand: Fan
    kitty: Faces
    counter: Mapping[str, int]
    middle: Sequence[Span]
    banner: str = ""
    flash: bool = False


def _count(canvas: Canvas, words: Words, cards: int) -> Span:
    warn = 0 < cards <= WARNING_CARDS
    text = words("cards_warning" if warn else "cards_left", count=cards)
    return f" {text} ", canvas.theme.alarm if warn else canvas.theme.strong


def _paint_rival(
    canvas: Canvas, words: Words, box: Region, side: Side, size: Size, on_right: bool
) -> None:
    def start(indent: int, columns: int) -> int:
        return box.right - indent - columns if on_right else box.x + indent

    def write(indent: int, y: int, spans: Sequence[Span]) -> None:
        canvas.write(start(indent, spans_width(spans)), y, spans)

    theme, place, top = canvas.theme, side.seat, box.y + 2
    write(0, box.y, place.plate(theme, box.width - 8))
    pile, cards = size, place.fan.cards
    indent, over = pile.width + 1, place.result is not None
    if side.left and not over:
        Fan(((None,),)).paint(canvas, words, start(0, pile.width), top, pile, pile.width)
    room = box.width - indent * (not over)
    rows = [cards]
    if size.span(len(cards)) > room:  # too long for one row: two rows of the smallest cards
        half = (len(cards) + 1) // 2
        rows = [cards[:half], cards[half:]] if MINI.span(len(cards)) > room else rows
        size = MINI
    for number, row in enumerate(rows):
        fan = Fan((row,))
        x = start(indent * (not over), fan.span(size, room))
        fan.paint(canvas, words, x, top + 2 * number, size, room)
    below = box.bottom - 2
    count = [_count(canvas, words, side.left)]
    write(0, below, count)
    tag_indent = max(indent, spans_width(count) + 1)
    write(tag_indent if cards else indent + 2, below if cards else top + 1, place.tag(theme))
    write(1, below + 1, place.payment(theme, box.width) or [(side.shown, theme.strong)])


def _paint_counter(canvas: Canvas, words: Words, area: Region, counter: Mapping[str, int]) -> None:
    theme, title = canvas.theme, f" {words('counter')} "
    box = Region(0, area.y, width(title) + 3 * len(counter) + 2, 2)
    box = box.translate((area.x + (area.width - box.width) // 2, 0))
    canvas.fill(box, theme.bar)
    x = canvas.put(box.x, box.y, title, theme.bar_faint)
    for rank, count in counter.items():
        name = words(f"joker.corner.{rank}").split()[0] if rank in "BR" else rank_text(words, rank)
        x += 3
        canvas.put(x - width(name), box.y, name, theme.bar if count else theme.bar_faint)
        canvas.put(
            x - 1, box.y + 1, str(count or "-"), theme.bar_accent if count else theme.bar_faint
        )


def paint(canvas: Canvas, words: Words, area: Region, felt: Felt) -> tuple[int, int]:
    theme, (mine, right, left) = canvas.theme, felt.sides
    roomy = area.height >= 31
    area = area.shrink((0, 2, 0, 2))
    usual_height = 4 if area.height > 21 else 3  # chat takes some of the lines
    hand_size = Size.of_height(usual_height)
    if roomy:
        hand_size = Size.of_height(7 if area.width >= 87 and area.height > 32 else 6)
    rival_size, own_size = (
        Size.of_height(5 if roomy else usual_height),
        Size.of_height(3 + 2 * roomy),
    )

    half, tall = area.width // 2, rival_size.height + 4
    _paint_rival(canvas, words, Region(area.x, area.y, half - 1, tall), left, rival_size, False)
    box = Region(area.right - half + 1, area.y, half - 1, tall)
    _paint_rival(canvas, words, box, right, rival_size, True)
    kitty_size = MINI._replace(step=MINI.width)
    x = area.x + (area.width - kitty_size.span(3)) // 2
    Fan((felt.kitty,)).paint(canvas, words, x, area.y, kitty_size, area.width)
    if max(len(rival.seat.fan.cards) for rival in (left, right)) <= 6:  # longer plays reach it
        canvas.centre(area, area.y + 2, (words("kitty"), theme.faint))

    plate_y = area.bottom - 1
    hand_y = plate_y - 1 - hand_size.height
    buttons_y = hand_y - 2
    prompt_y = buttons_y - 1 - roomy
    middle = Region(area.x, area.y + tall, area.width, prompt_y - area.y - tall)
    own_y = middle.bottom - own_size.height - roomy
    if felt.counter:
        _paint_counter(
            canvas, words, middle.translate((0, (own_y - middle.y - 2) // 2)), felt.counter
        )
    fan, tag = mine.seat.fan, mine.seat.tag(theme)
    span = fan.span(own_size, area.width - 14)
    x = area.x + (area.width - span) // 2
    if span:
        x = min(x, area.right - span - 1 - spans_width(tag))
        fan.paint(canvas, words, max(x, area.x), own_y, own_size, area.width - 14)
        canvas.write(max(x, area.x) + span + 1, own_y + own_size.height // 2, tag)
    elif not felt.middle:
        canvas.centre(area, own_y + own_size.height // 2, *tag)
    story = middle._replace(height=own_y - middle.y) if span else middle
    canvas.paragraphs(story.shrink((2 * bool(felt.counter), 0, 0, 0)), felt.middle)
    if felt.banner:
        ink = theme.alarm if felt.flash else theme.main
        sign = Region(area.x + area.width // 2 - 18, middle.y, 36, 2 + 2 * roomy)
        canvas.fill(middle._replace(height=own_y - middle.y), theme.felt)
        canvas.fill(sign, ink)
        canvas.paragraphs(sign, [(felt.banner, ink)])

    x = area.x + (area.width - felt.hand.span(hand_size, area.width)) // 2
    felt.hand.paint(canvas, words, x, hand_y, hand_size, area.width)
    x = canvas.write(area.x, plate_y, mine.seat.plate(theme, half))
    if payment := mine.seat.payment(theme, half):
        canvas.write(x, plate_y, [(" ", theme.text), *payment, (" ", theme.text)])
    text, ink = _count(canvas, words, mine.left)
    canvas.put(area.right - width(text), plate_y, text, ink.on(theme.plate))
    return prompt_y, buttons_y
