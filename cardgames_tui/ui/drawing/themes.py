"""What each thing on the screen looks like. Colours are numbers in the 256-colour palette."""

from typing import NamedTuple

from rich.color import ColorSystem


class Ink(NamedTuple):
    """A missing colour is taken from what is underneath."""

    colour: int | None = None
    ground: int | None = None
    bold: bool = False
    reverse: bool = False

    def on(self, under: "Ink") -> "Ink":
        if self.ground is not None:
            return self
        return Ink(self.colour, under.ground, self.bold, self.reverse or under.reverse)


class Theme(NamedTuple):
    """The defaults are for a terminal without colour."""

    felt: Ink = Ink()
    text: Ink = Ink()
    strong: Ink = Ink(bold=True)
    faint: Ink = Ink()
    accent: Ink = Ink(bold=True)
    gain: Ink = Ink(bold=True)
    loss: Ink = Ink()
    rail: int | None = None
    trim: int | None = None  # the rail's inner edge
    inlay: int | None = None  # lines printed on the felt
    shadow: int | None = None
    bar: Ink = Ink()
    bar_faint: Ink = Ink()
    bar_accent: Ink = Ink(bold=True)
    bar_alarm: Ink = Ink(bold=True)
    plate: Ink = Ink()  # behind a name; its colour is the purse's
    button: Ink = Ink()
    main: Ink = Ink(bold=True, reverse=True)
    badge: Ink = Ink()
    alarm: Ink = Ink(bold=True, reverse=True)
    card: Ink = Ink(reverse=True)  # its colour draws the card's edge
    shaded: Ink = Ink(reverse=True)
    raised: Ink = Ink(reverse=True, bold=True)
    wild: Ink = Ink(reverse=True)  # a wild card's paper
    cursor: Ink = Ink(bold=True)
    bubble: Ink = Ink(reverse=True)
    banner: Ink = Ink(bold=True)
    back: Ink = Ink()
    suits: tuple[int | None, ...] = (None,) * 4  # ♠ ♥ ♣ ♦
    sixteen_colours: bool = False

    @property
    def coloured(self) -> bool:
        return self.felt.ground is not None


MONOCHROME = Theme()
DISCREET = Theme._make(Ink() if isinstance(part, Ink) else part for part in MONOCHROME)

FELT = Theme(
    felt=Ink(255, 23),
    text=Ink(255),
    strong=Ink(231, bold=True),
    faint=Ink(152),
    accent=Ink(220, bold=True),
    gain=Ink(120, bold=True),
    loss=Ink(217, bold=True),
    rail=94,
    trim=137,
    inlay=30,
    shadow=233,
    bar=Ink(253, 234),
    bar_faint=Ink(246, 234),
    bar_accent=Ink(220, 234, bold=True),
    bar_alarm=Ink(203, 234, bold=True),
    plate=Ink(250, 236),
    button=Ink(255, 239),
    main=Ink(16, 220, bold=True),
    badge=Ink(231, 28, bold=True),
    alarm=Ink(231, 160, bold=True),
    card=Ink(243, 231),
    shaded=Ink(243, 253),
    raised=Ink(130, 230),
    wild=Ink(130, 221),
    cursor=Ink(16, 220, bold=True),
    bubble=Ink(235, 253),
    banner=Ink(220, 124, bold=True),
    back=Ink(167, 124),
    suits=(16, 160, 16, 160),
)
THEMES = {
    "felt": FELT,
    "midnight": FELT._replace(
        felt=Ink(254, 17),
        faint=Ink(110),
        rail=238,
        trim=60,
        inlay=25,
        shadow=16,
        bar=Ink(253, 233),
        bar_faint=Ink(246, 233),
        bar_accent=Ink(220, 233, bold=True),
        bar_alarm=Ink(203, 233, bold=True),
        plate=Ink(250, 237),
        button=Ink(255, 61),
        badge=Ink(231, 25, bold=True),
        back=Ink(97, 54),
    ),
    "paper": FELT._replace(
        felt=Ink(235, 187),
        text=Ink(235),
        strong=Ink(16, bold=True),
        faint=Ink(239),
        accent=Ink(88, bold=True),
        gain=Ink(22, bold=True),
        loss=Ink(124, bold=True),
        rail=137,
        trim=180,
        inlay=144,
        shadow=230,
        bar=Ink(235, 230),
        bar_faint=Ink(241, 230),
        bar_accent=Ink(88, 230, bold=True),
        bar_alarm=Ink(160, 230, bold=True),
        bubble=Ink(235, 231),
        plate=Ink(240, 255),
        button=Ink(235, 252),
        main=Ink(16, 214, bold=True),
        badge=Ink(231, 65, bold=True),
        raised=Ink(130, 223),
        back=Ink(174, 131),
    ),
    "four-colour": FELT._replace(
        felt=Ink(255, 22),
        faint=Ink(151),
        rail=238,
        trim=243,
        inlay=28,
        back=Ink(26, 18),
        suits=(16, 160, 28, 26),
    ),
}

# Reducing a theme to 16 colours would muddle it, so such terminals get one made from theirs.
SIXTEEN_COLOURS = Theme(
    felt=Ink(15, 0),
    text=Ink(15),
    strong=Ink(15, bold=True),
    faint=Ink(7),
    accent=Ink(11, bold=True),
    gain=Ink(10, bold=True),
    loss=Ink(15, bold=True),
    rail=2,
    trim=2,
    inlay=2,
    shadow=0,
    bar=Ink(7, 0),
    bar_faint=Ink(7, 0),
    bar_accent=Ink(11, 0, bold=True),
    bar_alarm=Ink(9, 0, bold=True),
    plate=Ink(7, 4),
    button=Ink(15, 4),
    main=Ink(0, 3),
    badge=Ink(0, 2),
    alarm=Ink(15, 1, bold=True),
    card=Ink(0, 15),
    shaded=Ink(0, 7),
    raised=Ink(1, 11),
    wild=Ink(0, 14),
    cursor=Ink(0, 3),
    bubble=Ink(0, 7),
    banner=Ink(11, 1, bold=True),
    back=Ink(9, 1),
    suits=(0, 1, 0, 1),
    sixteen_colours=True,
)


def for_terminal(name: str, depth: ColorSystem | None) -> Theme:
    if depth is None:
        return MONOCHROME
    if depth != ColorSystem.STANDARD:
        return THEMES[name]
    return (
        SIXTEEN_COLOURS._replace(suits=(0, 1, 2, 4)) if name == "four-colour" else SIXTEEN_COLOURS
    )
