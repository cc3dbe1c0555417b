"""A hint in words."""

from cardgames_tui.bots import Advice
from cardgames_tui.rules.game import AnyView
from cardgames_tui.text import Words, phrases


def hint_text(
    words: Words, view: AnyView, move: str, advice: Advice, number: int, hints: int
) -> str:
    """`move` is the advised move in words, and `number` its place among the hints, from 1."""
    key = "hint" if advice.chance is None else "hint_chance"
    text = words(key, action=move, chance=phrases.percent(advice.chance or 0))
    return f"{text} ({number}/{hints})" if hints > 1 else text
