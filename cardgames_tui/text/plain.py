"""Making text from outside safe to put on a terminal."""

import unicodedata

from cardgames_tui.rules.refusal import Refusal
from cardgames_tui.text.layout import width

NAME_WIDTH = 16
_JOINERS = "\u200c\u200d"  # part of the spelling of some words and emoji


def harmless(text: str) -> str:
    """One line with no control characters. Everything else, markup included, stays as text."""
    kept, marks = [], 0
    for character in unicodedata.normalize("NFC", text):
        category = "Mn" if character in _JOINERS else unicodedata.category(character)
        marks = marks + 1 if category[0] == "M" else 0
        if character.isspace():
            kept.append(" ")
        elif category not in ("Cc", "Cf", "Cs") and marks <= 2:  # a heap would spill over lines
            kept.append(character)
    return "".join(kept).strip()


def checked_name(text: str) -> str:
    name = harmless(text)
    if width(name) > NAME_WIDTH:
        raise Refusal("name_long", most=NAME_WIDTH)
    return name


def as_name(text: str) -> str:
    """Cut to fit, for a name that nobody is here to correct."""
    name = harmless(text[:200])
    while width(name) > NAME_WIDTH:
        name = name[:-1]
    return name.strip()
