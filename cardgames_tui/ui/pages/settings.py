"""The settings screen. Each change is saved as it is made."""

from collections.abc import Callable
from functools import partial

from cardgames_tui.rules import catalogue
from cardgames_tui.rules.game import AnyGame, Option
from cardgames_tui.store.settings import CHOICES
from cardgames_tui.text import Words, phrases
from cardgames_tui.ui.pages.choices import ListScreen, Row, turner
from cardgames_tui.ui.pages.questions import NameScreen


def rule_rows(words: Words, game: AnyGame, choose: Callable[[str, str], object]) -> list[Row]:
    """A row for the variant, and one for each option that it has."""
    words = words.about(game)
    variant = catalogue.options(game.id).get("variant", Option("variant", ()))

    return [
        Row(
            phrases.rule_text(words, game, key)[0],
            value=phrases.rule_text(words, game, key)[1],
            turn=turner(values, game.rules[key], partial(choose, key)),
            note=words(f"option.{key}.help"),
        )
        for key, values, _ in (variant, *game.options)
        if len(values) > 1
    ]


class SettingRows(ListScreen):
    def setting_row(self, key: str) -> Row:
        profile, words = self.room.profile, self.words
        value = getattr(profile.settings, key)
        return Row(
            words(f"setting.{key}"),
            value=words(f"value.{str(value).lower()}"),
            turn=turner(CHOICES[key], value, partial(profile.change, (key,))),
            note=words(f"setting.{key}_note"),
        )


class SettingsScreen(SettingRows):
    def heading(self) -> str:
        return self.words("menu.settings")

    def _set_rule(self, game: str, key: str, value: str) -> None:
        self.room.profile.change(("rules", game, key), value)

    def rows(self) -> list[Row]:
        words, settings = self.words, self.room.profile.settings
        rename = Row(
            words("setting.name"), lambda: self.app.push_screen(NameScreen()), settings.name
        )
        rows = [rename._replace(note=words("setting.name_note")), *map(self.setting_row, CHOICES)]
        for name in catalogue.GAMES:
            game = catalogue.configure(name, usual=settings.rules.get(name))
            rows += [Row(""), Row(phrases.base_title(words, name))]
            rows += rule_rows(words, game, partial(self._set_rule, name))
        return rows
