"""Making Textual's own widgets follow the player's theme, colour depth and `--ascii`."""

from dataclasses import dataclass
from functools import cache, lru_cache

from rich.color import Color as RichColor
from rich.color import ColorSystem, ColorType
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

from cardgames_tui.ui.drawing.canvas import ASCII_FORMS
from cardgames_tui.ui.drawing.themes import Ink, Theme

_BASIC_COLORS = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
ANSI_COLORS = (*_BASIC_COLORS, *(f"bright_{name}" for name in _BASIC_COLORS))
_PALETTE_NUMBERS: dict[str, int] = {}  # CSS has no 256-colour palette, so its colours go by value


def _css_colour(number: int | None, missing: str) -> str:
    if number is None:
        return missing
    if number < len(ANSI_COLORS):
        return f"ansi_{ANSI_COLORS[number]}"
    value = RichColor.from_ansi(number).get_truecolor().hex
    _PALETTE_NUMBERS[value] = number
    return value


@cache
def css_variables(theme: Theme) -> dict[str, str]:
    """`$ink-NAME`, `$ground-NAME` and `$style-NAME` for each of the theme's inks."""
    variables = {"ink-rail": _css_colour(theme.rail, "ansi_default")}
    for name, ink in theme._asdict().items():
        if isinstance(ink, Ink):
            ink = ink.on(theme.felt)
            styles = [style for style in ("bold", "reverse") if getattr(ink, style)]
            variables[f"ink-{name}"] = _css_colour(ink.colour, "ansi_default")
            variables[f"ground-{name}"] = _css_colour(ink.ground, "ansi_default")
            variables[f"style-{name}"] = " ".join(styles) or "none"
    return {name.replace("_", "-"): value for name, value in variables.items()}


def _reduced(colour: RichColor | None, depth: ColorSystem | None) -> RichColor | None:
    if colour is None or colour.type == ColorType.DEFAULT:
        return colour
    if depth is None:
        return RichColor.default()
    if colour.triplet and colour.triplet.hex in _PALETTE_NUMBERS:
        colour = RichColor.from_ansi(_PALETTE_NUMBERS[colour.triplet.hex])
    return colour.downgrade(depth)


@lru_cache(1024)
def _reduced_style(style: Style, depth: ColorSystem | None) -> Style:
    return style + Style.from_color(_reduced(style.color, depth), _reduced(style.bgcolor, depth))


@dataclass(unsafe_hash=True)
class TerminalFilter(LineFilter):
    """Fits a line to one player's terminal. Textual keeps filtered lines by the filter's value."""

    depth: ColorSystem | None
    ascii: bool

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            Segment(
                text.translate(ASCII_FORMS) if self.ascii else text,
                style and _reduced_style(style, self.depth),
            )
            for text, style, _ in segments
        ]
