"""Choosing from a 斗地主 hand."""

from cardgames_tui.bots.doudizhu.grouping import group_to_show
from cardgames_tui.rules.cards import Cards
from cardgames_tui.rules.doudizhu import plays
from cardgames_tui.rules.shedding.tallies import tally_cards
from cardgames_tui.ui.games.shedding.selection import HandSelection, grouped_by_plays


class DouDiZhuSelection(HandSelection):
    """A hand that is grouped as the bots would split it."""

    PLAYS = plays.PLAYS

    def grouped(self, hand: Cards) -> tuple[Cards, ...]:
        return grouped_by_plays(hand, group_to_show(tally_cards(hand)).plays)
