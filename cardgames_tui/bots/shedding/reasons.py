"""The reason for a hint that every shedding game gives alike."""

from cardgames_tui.bots.bot import Reason
from cardgames_tui.rules.game import AnyView
from cardgames_tui.rules.values import Action


def reason_when_certain(view: AnyView, action: Action) -> Reason:
    goes_out = len(action.cards) == len(view.known(view.seat))
    return Reason("goes_out" if goes_out else "certain_win")
