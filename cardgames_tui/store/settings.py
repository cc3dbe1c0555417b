"""A player's settings, and the TOML file that keeps the local player's."""

import os
import tomllib
from collections.abc import Mapping, MutableMapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from cardgames_tui.bots import LEVELS
from cardgames_tui.rules import catalogue
from cardgames_tui.rules.cards import fold
from cardgames_tui.rules.catalogue import Rules
from cardgames_tui.rules.refusal import Malformed, Refusal
from cardgames_tui.text import LANGUAGES
from cardgames_tui.text.plain import checked_name

THEMES = ("felt", "midnight", "paper", "four-colour")
SPEEDS = ("slow", "normal", "fast", "instant")
CHOICES: dict[str, tuple[str, ...] | tuple[bool, ...]] = {
    "language": ("auto", *LANGUAGES),
    "theme": THEMES,
    "speed": SPEEDS,
    "level": LEVELS,
    "counter": (True, False),
    "auto_pass": (False, True),
    "ascii": (False, True),
    "alerts": (True, False),
}
_SWITCHES = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}

SettingPath = tuple[str, ...]  # ("theme",) or ("rules", "niuniu", "clock")


@dataclass(frozen=True)
class Settings:
    name: str = ""
    language: str = "auto"
    theme: str = "felt"
    speed: str = "normal"
    level: str = "normal"
    counter: bool = True
    auto_pass: bool = False
    ascii: bool = False
    rules: Mapping[str, Rules] = field(default_factory=dict)
    alerts: bool = True  # the bell and the window title, on a turn that others wait for

    def changed(self, path: SettingPath, value: Any) -> Self:
        if len(path) == 1:
            return replace(self, **{path[0]: value})
        _, game, key = path
        return replace(self, rules={**self.rules, game: {**self.rules.get(game, {}), key: value}})


def _plain(key: str) -> str:
    return fold(key).replace("-", "_")


def _checked(path: SettingPath, value: object) -> tuple[SettingPath, object]:
    text = fold(str(value))
    match tuple(map(_plain, path)):
        case ("name",) if type(value) in (str, int):
            return ("name",), checked_name(str(value))
        case (key,) if key in CHOICES:
            if (choice := _SWITCHES.get(text, text)) not in CHOICES[key]:
                valid = ", ".join(str(choice).lower() for choice in CHOICES[key])
                raise Malformed("unknown_value", key=key, text=value, valid=valid)
            return (key,), choice
        case ("rules", name, key):
            game, _ = catalogue.find(name)
            switch = ("off", "on")[value] if isinstance(value, bool) else text
            key, text = catalogue.check_rule(game, key, switch)
            return ("rules", game, key), text
    raise Malformed("unknown_setting", valid=", ".join(("name", *CHOICES, "[rules.GAME]")))


def _leaves(table: Mapping[str, Any], above: SettingPath = ()) -> list[tuple[SettingPath, object]]:
    return [
        leaf
        for key, value in table.items()
        for leaf in (
            _leaves(value, (*above, key)) if isinstance(value, dict) else [((*above, key), value)]
        )
    ]


def from_table(table: Mapping[str, Any]) -> tuple[Settings, list[Refusal]]:
    """Every setting that makes sense, and what is wrong with each of the others."""
    settings, mistakes = Settings(), []
    for path, value in _leaves(table):
        try:
            settings = settings.changed(*_checked(path, value))
        except Refusal as cause:
            mistakes.append(Refusal("setting", key=".".join(path), cause=cause))
    return settings, mistakes


def _read(file: Path) -> str:
    try:
        return file.read_text("utf-8-sig")
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except (OSError, UnicodeError) as error:
        raise Refusal("settings_unreadable", path=file, cause=error) from None


def load(file: Path) -> tuple[Settings, list[Refusal]]:
    try:
        text = _read(file)
        return from_table(tomllib.loads(text))
    except Refusal as refusal:
        return Settings(), [refusal]
    except tomllib.TOMLDecodeError as error:
        # tomllib gives only a line number; the line itself names the key.
        lines = enumerate(text.split("\n"), 1)
        line = next((f": {line}" for number, line in lines if f"line {number}," in str(error)), "")
        return Settings(), [Refusal("settings_unreadable", path=file, cause=f"{error}{line[:60]}")]


def save(file: Path, path: SettingPath, value: object) -> None:
    """Change one setting, keeping the comments, spellings and mistakes in the rest of the file."""
    import tomlkit
    from tomlkit.exceptions import TOMLKitError

    def spelling(table: Mapping[str, Any], key: str) -> str:
        return next((written for written in reversed(list(table)) if _plain(written) == key), key)

    try:
        document = tomlkit.parse(_read(file))
        table: MutableMapping[str, Any] = document
        for key in path[:-1]:
            table = table.setdefault(spelling(table, key), tomlkit.table(key == "rules"))
            if not isinstance(table, dict):
                raise Refusal("settings_unsaved", path=file, cause=key)
        table[spelling(table, path[-1])] = value
        file = file.resolve()  # through a link into someone's dotfiles, not over it
        file.parent.mkdir(parents=True, exist_ok=True)
        draft = file.with_suffix(f".{os.getpid()}")
        with draft.open("w", encoding="utf-8") as stream:
            stream.write(tomlkit.dumps(document))
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    except (OSError, TOMLKitError) as error:
        raise Refusal("settings_unsaved", path=file, cause=error) from None
