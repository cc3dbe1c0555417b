"""The discreet view's wording: English, with a server's words in place of a card room's."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def _book() -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "words.toml").read_text("utf-8"))


@cache
def _swaps() -> dict[str, str]:
    swaps: dict[str, str] = {}
    for usual, discreet in _book()["words"].items():
        swaps |= zip(usual.split("|"), discreet.split("|"), strict=True)
    capitalised = {usual.capitalize(): swap.capitalize() for usual, swap in swaps.items()}
    shouted = {usual.upper(): swap.upper() for usual, swap in swaps.items()}
    names: dict[str, str] = _book()["names"]
    return swaps | capitalised | shouted | names


@cache
def _pattern() -> re.Pattern[str]:
    """A placeholder, or a word to swap with any article before it. The longest match wins."""
    words = "|".join(map(re.escape, sorted(_swaps(), key=len, reverse=True)))
    return re.compile(rf"\{{[^{{}}]*\}}|\b(?:(?P<article>[Aa])n? )?(?P<word>{words})(?!\w)")


def _swapped(match: re.Match[str]) -> str:
    if not match["word"]:
        return match[0]
    word, article = _swaps()[match["word"]], match["article"]
    if not article:
        return word
    opens_with_vowel = re.match("[aeio]|un", word, re.IGNORECASE)
    return f"{article}n {word}" if opens_with_vowel else f"{article} {word}"


def disguised(template: str) -> str:
    """Placeholders are left alone, so names and chat that go into them stay as typed."""
    return re.sub(r"!(?!\w)", ".", _pattern().sub(_swapped, template))


def routine_lines() -> list[str]:
    """What the log says on lines that the screen has no use for. Each takes a `number`."""
    return list(_book()["routine"])
