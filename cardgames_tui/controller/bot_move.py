"""The move that a bot makes, in a seat of its own or in an absent person's."""

import logging
from random import Random

from cardgames_tui import bots
from cardgames_tui.controller.bot_runner import BotRunner
from cardgames_tui.controller.state import TableState
from cardgames_tui.rules.round import Round
from cardgames_tui.rules.values import Action


async def bot_move(runner: BotRunner, state: TableState, played: Round, seat: int) -> Action:
    """Always legal. For a person it is the cautious move, where the game has one."""
    view = played.view(seat)
    action = view.game.cautious(view) if state.seats[seat].name else None
    try:
        if action is None and len(view.legal) == 1:  # not worth a trip to the bots' process
            action = view.legal[0]
        elif action is None:
            action = await runner.think(bots.choose, view, state.level, _rng(state, played, seat))
        view.game.check(view, action)
    except Exception:  # a table must not wait for ever on a bot with a fault
        logging.getLogger(__name__).exception("A bot failed")
        return view.legal[-1]
    return action


def _rng(state: TableState, played: Round, seat: int) -> Random:
    """A seeded table repeats its bots' choices, whichever of them happens to answer first."""
    if state.plan.seed is None:
        return Random()
    moves_made = sum(move.seat == seat for move in played.moves)
    return Random(f"{state.plan.seed}/{state.number}/{seat}/{moves_made}")
