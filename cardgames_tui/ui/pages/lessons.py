"""The list of lessons."""

from cardgames_tui.rules import catalogue
from cardgames_tui.rules.catalogue import CATALOGUE, Entry
from cardgames_tui.text import phrases
from cardgames_tui.ui.messages import Learn
from cardgames_tui.ui.pages.choices import ListPage, Row
from cardgames_tui.ui.table.guide import introduction


class LessonsPage(ListPage):
    """Has a lesson for each line of the menu, with the game's introduction under it."""

    def heading(self) -> str:
        return self.words("menu.learn")

    def _row(self, entry: Entry) -> Row:
        game = catalogue.configure(entry.kind.id, entry.rules)
        return Row(
            phrases.title(self.words, game),
            lambda: self.post_message(Learn(game)),
            note=introduction(self.words, game),
        )

    def rows(self) -> list[Row]:
        return [Row(self.words("learn.choose")), Row(""), *map(self._row, CATALOGUE)]
