"""Reading a screen's `BINDINGS` for its key bar, its buttons and its help.

A binding's `description` and `tooltip` are keys into `text`, so that each reader gets their own
language. The description puts it in the key bar, and the tooltip in the help.
"""

from functools import cache

from textual.binding import Binding
from textual.dom import DOMNode

_KEY_CAPS = {
    "escape": "Esc",
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
    "plus": "+",
    "slash": "/",
    "question_mark": "?",
    "pageup": "PgUp",
    "pagedown": "PgDn",
}


@cache
def declared(node: type[DOMNode]) -> tuple[Binding, ...]:
    """As they are written, a class's own before those that it inherits."""
    return tuple(
        binding
        for base in node.__mro__
        if base.__module__.startswith("cardgames_tui.")
        for binding in vars(base).get("BINDINGS", ())
    )


@cache
def described(node: type[DOMNode]) -> tuple[Binding, ...]:
    """Those that have a place in the key bar."""
    return tuple(binding for binding in declared(node) if binding.description)


def key_caps(binding: Binding) -> list[str]:
    """How each of its keys is written for the player."""
    if binding.key_display:
        return [binding.key_display]
    return [_KEY_CAPS.get(key, key.title()) for key in binding.key.split(",")]


@cache
def key_cap_for(node: type[DOMNode], action: str) -> str:
    """The key to print on a button that runs this action, if there is one."""
    binding = next((binding for binding in declared(node) if binding.action == action), None)
    if binding is None:
        return ""
    key = binding.key.split(",")[0]
    return _KEY_CAPS.get(key, key.title())


def help_lines(*nodes: type[DOMNode]) -> list[tuple[str, str]]:
    """The keys that these classes add themselves, each with the text key of what it does."""
    return [
        (", ".join(key_caps(binding)), binding.tooltip)
        for node in nodes
        for binding in vars(node).get("BINDINGS", ())
        if binding.tooltip
    ]
