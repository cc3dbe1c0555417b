"""Setting one value in TOML text, with every other character left as it was.

TOML can lay out a table in many ways, and tomlkit's own editing moves the neighbouring keys into
another table in some of them. So each small edit that might do is tried, and the parser decides.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

Keys = tuple[str, ...]

_VALUE_START = re.compile(r"=[ \t]*")
_VALUE_END = re.compile(r"\S(?=[ \t]*(?:[,}#]|$))", re.MULTILINE)
_STATEMENT_LINE = re.compile(r"^[ \t]*[^#\s].*\n", re.MULTILINE)


def leaves(table: Mapping[str, Any], above: Keys = ()) -> dict[Keys, object]:
    """Every value that isn't a table, under the keys that lead to it."""
    found: dict[Keys, object] = {}
    for key, value in table.items():
        if isinstance(value, dict):
            found |= leaves(value, (*above, key))
        else:
            found[(*above, key)] = value
    return found


def _contents(text: str) -> dict[Keys, str]:
    """Values are compared by `repr`, because 1 equals true and nan doesn't equal itself."""
    return {keys: repr(value) for keys, value in leaves(tomllib.loads(text)).items()}


def _replacements(text: str, literal: str) -> Iterator[str]:
    """The text with each of its values in turn replaced."""
    for equals in _VALUE_START.finditer(text):
        start = equals.end()
        for last in _VALUE_END.finditer(text, start):
            try:
                tomllib.loads(f"value = {text[start : last.end()]}")
            except tomllib.TOMLDecodeError:
                continue
            yield text[:start] + literal + text[last.end() :]
            break


def _additions(text: str, keys: list[str], literal: str) -> Iterator[str]:
    """The text with the key added in each place where it might belong, the tidiest first."""
    if text and not text.endswith("\n"):
        text += "\n"
    if len(keys) > 1:
        gap = "\n" if text else ""
        yield f"{text}{gap}[{'.'.join(keys[:-1])}]\n{keys[-1]} = {literal}\n"
    line_ends = [line.end() for line in _STATEMENT_LINE.finditer(text)]
    for depth in reversed(range(len(keys))):
        pair = f"{'.'.join(keys[depth:])} = {literal}"
        for end in (*reversed(line_ends), 0):
            yield f"{text[:end]}{pair}\n{text[end:]}"
        for brace in re.finditer(r"\{[ \t]*", text):
            comma = "" if text.startswith("}", brace.end()) else ", "
            yield text[: brace.end()] + pair + comma + text[brace.end() :]


def edits(text: str, keys: Keys, value: object) -> Iterator[str]:
    """Texts that read as `text` does but for this value. There are none if a key is in the way."""
    import tomlkit

    before = _contents(text)
    wanted, literal = {**before, keys: repr(value)}, tomlkit.item(value).as_string()
    if before == wanted:
        attempts = iter([text])
    elif keys in before:
        attempts = _replacements(text, literal)
    else:
        attempts = _additions(text, [tomlkit.key(key).as_string() for key in keys], literal)
    for attempt in attempts:
        with suppress(tomllib.TOMLDecodeError):
            if _contents(attempt) == wanted:
                yield attempt
