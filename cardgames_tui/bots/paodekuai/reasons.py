"""What can be said for a 跑得快 move, from what its seat knows."""

from cardgames_tui.bots.bot import Reason
from cardgames_tui.rules.game import View
from cardgames_tui.rules.paodekuai.board import Board
from cardgames_tui.rules.paodekuai.splitting import split
from cardgames_tui.rules.shedding.tallies import tally_cards
from cardgames_tui.rules.values import PASS, Action


def reason(view: View[Board], action: Action) -> Reason:
    rest = tally_cards(view.known(view.seat)) - tally_cards(action.cards)
    if not rest:
        return Reason("goes_out")
    if len(view.legal) == 1:
        return Reason("cannot_beat" if action == PASS else "only_move")
    return Reason("plays_kept" if action == PASS else "plays_left", len(split(rest)))
