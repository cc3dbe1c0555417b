"""The keys of 癞子."""

from contextlib import suppress
from typing import cast

from cardgames_tui.rules.laizi.game import Laizi, reading_of
from cardgames_tui.rules.refusal import Refusal
from cardgames_tui.rules.values import Action
from cardgames_tui.ui.games.doudizhu.screen import DouDiZhuScreen


class LaiziScreen(DouDiZhuScreen):
    """A play with a wild in it is declared as its strongest reading."""

    @property
    def _chosen(self) -> Action:
        move, board = super()._chosen, self.view.board
        with suppress(Refusal):  # which submitting the move will tell
            if any(card.rank == board.wild for card in move.cards):
                strongest, *_ = cast(Laizi, self.game).open_readings(board, move)
                return move._replace(reading=reading_of(strongest.family))
        return move
