"""The keys of 跑得快, which are those of any shedding game, and what it says about its rules."""

from cardgames_tui.rules.cards import Cards
from cardgames_tui.rules.paodekuai.board import Board
from cardgames_tui.rules.paodekuai.game import next_seat_has_one_card
from cardgames_tui.rules.paodekuai.plays import PLAYS
from cardgames_tui.rules.paodekuai.splitting import split
from cardgames_tui.rules.shedding.tallies import tally_cards
from cardgames_tui.rules.values import PASS
from cardgames_tui.ui.games.paodekuai.drawing import PaoDeKuaiDrawing
from cardgames_tui.ui.games.shedding.screen import SheddingScreen
from cardgames_tui.ui.games.shedding.selection import HandSelection, grouped_by_plays


class PaoDeKuaiSelection(HandSelection):
    """A hand that is grouped into the fewest plays."""

    PLAYS = PLAYS

    def grouped(self, hand: Cards) -> tuple[Cards, ...]:
        return grouped_by_plays(hand, split(tally_cards(hand)))


class PaoDeKuaiScreen(SheddingScreen[Board]):
    """A seat that can't beat the table passes by itself, and the prompt says what is forced."""

    DRAWING = PaoDeKuaiDrawing
    SELECTION = PaoDeKuaiSelection

    def passes_by_itself(self) -> bool:
        return True

    def turn_prompt(self) -> str:
        view, lead = self.view, self.view.board.lead
        if self.selection.raised or view.legal == (PASS,):
            return super().turn_prompt()
        if next_seat_has_one_card(view) and any(len(move.cards) == 1 for move in view.legal):
            return self.words("prompt.last_card", name=self.name_of((view.seat + 1) % view.seats))
        if lead and lead.play and PASS not in view.legal:
            name, play = self.name_of(lead.seat), self.play_phrase(lead.play)
            return self.words("prompt.must_follow", name=name, play=play)
        return super().turn_prompt()
