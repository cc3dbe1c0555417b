"""What each thing on the screen looks like. Colours are numbers in the 256-colour palette."""

from typing import NamedTuple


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
    shadow: int | None = None
    bar: Ink = Ink()
    bar_faint: Ink = Ink()
    bar_accent: Ink = Ink(bold=True)
    plate: Ink = Ink()  # behind a name; its colour is the purse's
    button: Ink = Ink()
    main: Ink = Ink(bold=True, reverse=True)
    badge: Ink = Ink()
    alarm: Ink = Ink(bold=True, reverse=True)
    card: Ink = Ink(reverse=True)  # its colour draws the card's edge
    raised: Ink = Ink(reverse=True)
    back: Ink = Ink()
    suits: tuple[int | None, ...] = (None,) * 4  # ♠ ♥ ♣ ♦

    @property
    def coloured(self) -> bool:
        return self.felt.ground is not None


MONOCHROME = Theme()
DISCREET = Theme._make(Ink() if isinstance(part, Ink) else part for part in MONOCHROME)

FELT = Theme(
    felt=Ink(255, 22),
    text=Ink(255),
    strong=Ink(231, bold=True),
    faint=Ink(151),
    accent=Ink(220, bold=True),
    gain=Ink(120, bold=True),
    loss=Ink(217, bold=True),
    rail=94,
    shadow=234,
    bar=Ink(253, 234),
    bar_faint=Ink(246, 234),
    bar_accent=Ink(220, 234, bold=True),
    plate=Ink(250, 236),
    button=Ink(255, 239),
    main=Ink(16, 220, bold=True),
    badge=Ink(231, 28, bold=True),
    alarm=Ink(231, 160, bold=True),
    card=Ink(247, 231),
    raised=Ink(178, 229),
    back=Ink(68, 18),
    suits=(16, 160, 16, 160),
)
THEMES = {
    "felt": FELT,
    "midnight": FELT._replace(
        felt=Ink(254, 17),
        faint=Ink(110),
        rail=60,
        shadow=16,
        bar=Ink(253, 233),
        bar_faint=Ink(246, 233),
        bar_accent=Ink(220, 233, bold=True),
        plate=Ink(250, 237),
        button=Ink(255, 61),
        badge=Ink(231, 25, bold=True),
        back=Ink(174, 88),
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
        shadow=144,
        bar=Ink(235, 230),
        bar_faint=Ink(241, 230),
        bar_accent=Ink(88, 230, bold=True),
        plate=Ink(240, 255),
        button=Ink(235, 252),
        main=Ink(16, 214, bold=True),
        badge=Ink(231, 65, bold=True),
        raised=Ink(172, 223),
        back=Ink(181, 131),
    ),
    "four-colour": FELT._replace(
        felt=Ink(255, 23),
        faint=Ink(152),
        rail=240,
        badge=Ink(231, 30, bold=True),
        back=Ink(140, 54),
        suits=(16, 160, 28, 26),
    ),
}
