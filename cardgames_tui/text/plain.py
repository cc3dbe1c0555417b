"""Making text from outside safe to put on a terminal."""

import unicodedata

from cardgames_tui.text.layout import width

NAME_WIDTH = 16


def harmless(text: str) -> str:
    """One line with no control characters. Everything else, markup included, stays as text."""
    kept, marks = [], 0
    for character in unicodedata.normalize("NFC", text):
        category = unicodedata.category(character)
        marks = marks + 1 if category[0] == "M" else 0
        if character.isspace():
            kept.append(" ")
        elif category[0] != "C" and marks <= 2:  # a heap of marks would spill over other lines
            kept.append(character)
    return "".join(kept).strip()


def as_name(text: str) -> str:
    name = harmless(text[:200])
    while width(name) > NAME_WIDTH:
        name = name[:-1]
    return name.strip()
