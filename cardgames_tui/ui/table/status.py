"""The one line at a live table that says what is happening."""

from typing import Any

from cardgames_tui.controller.session import PlayerSession
from cardgames_tui.text import Words, phrases
from cardgames_tui.ui.table.drawing import Scene


def status(
    words: Words, chair: PlayerSession, scene: Scene[Any] | None, between_rounds: bool
) -> str:
    comma = words("list_separator")
    if chair.closed:
        return words("status.closed")
    if between_rounds and chair.is_ready:
        return words("status.waiting", name=comma.join(chair.not_ready))
    if scene is None:
        return words("status.gathering" if chair.plays else "status.not_begun")
    view, home = scene.view, scene.frame.home
    if view.seat >= 0 and (result := scene.result(home)):
        who = "status.named" if len(chair.seats) > 1 else "status"
        key = "won" if result.payment > 0 else "lost" if result.payment else "even"
        return words(f"{who}.{key}", amount=abs(result.payment), name=scene.name(home))
    if chair.stood_in_for and not view.outcome:
        return words("status.stand_in")
    if scene.deciding:
        return scene.prompt()
    if chair.plays and not chair.seats:
        return words("status.next_deal")
    if view.to_act and scene.tick is None:
        return words("status.waiting", name=comma.join(map(scene.name, view.to_act)))
    return phrases.event_text(words, chair.game, scene.frame.event, scene.frame.names)
