"""One seat, described apart from how it is drawn."""

from dataclasses import dataclass

from cardgames_tui.rules.values import Result
from cardgames_tui.text.layout import clip
from cardgames_tui.text.phrases import signed
from cardgames_tui.ui.drawing.canvas import Span, spans_width
from cardgames_tui.ui.drawing.cards import Fan
from cardgames_tui.ui.drawing.themes import Theme


@dataclass
class SeatDisplay:
    """What there is to show of one seat."""

    name: str
    fan: Fan
    purse: int | None = None  # the house has none
    badge: str = ""  # role or bet
    chief: bool = False  # the banker or the landlord
    label: str = ""  # what the cards make, or what the seat last did
    alarm: bool = False
    result: Result | None = None
    active: bool = False
    status: str = ""

    def plate(self, theme: Theme, room: int) -> list[Span]:
        name_ink = (theme.accent if self.active else theme.strong).on(theme.plate)
        badge = (
            [(f" {self.badge} ", theme.main if self.chief else theme.badge)] if self.badge else []
        )
        purse = [] if self.purse is None else [(f"{self.purse:,} ".replace("-", "−"), theme.plate)]
        purse += [(f" {self.status} ", theme.alarm)] if self.status else []
        if room - spans_width(badge + purse) < 6:
            purse = purse[-1:]
        name = clip(self.name, room - spans_width(badge + purse) - 2 - 2 * self.active)
        return [*badge, (f" {'▶ ' * self.active}{name} ", name_ink), *purse]

    def tag(self, theme: Theme) -> list[Span]:
        won = self.result is not None and self.result.payment > 0
        ink = theme.alarm if self.alarm else theme.main if won else theme.button
        return [(f" {self.label} ", ink)] if self.label else []

    def payment(self, theme: Theme, room: int) -> list[Span]:
        if self.result is None:
            return []
        chips, _, _, working = self.result
        ink = theme.gain if chips > 0 else theme.loss if chips else theme.text
        spans = [(signed(chips), ink), (f" ({working})" if working else "", theme.faint)]
        return spans if spans_width(spans) <= room else spans[:1]
