"""The coach's review of a round: the winning chance at each decision, and the costliest."""

from functools import partial

from textual.geometry import Region

from cardgames_tui.bots.review import Judgement, costliest
from cardgames_tui.store.record import Record
from cardgames_tui.text import Words, phrases
from cardgames_tui.text.layout import columns
from cardgames_tui.text.phrases import percent
from cardgames_tui.ui.drawing import chrome
from cardgames_tui.ui.drawing.canvas import Canvas
from cardgames_tui.ui.drawing.chart import paint_chart
from cardgames_tui.ui.pages.choices import ListScreen, Row
from cardgames_tui.ui.table.replay import ReplayScreen

MOST_MISTAKES = 4
WIDTHS = (-4, 23, -5, 1, 23, -5)


class ReviewScreen(ListScreen):
    def __init__(self, record: Record) -> None:
        super().__init__()
        self._record = record
        self._judged: list[Judgement] | None = None

    @property
    def words(self) -> Words:
        return super().words.about(self._record.round.game)

    def on_mount(self) -> None:
        self.later(self._judge)

    async def _judge(self) -> None:
        self._judged = await self.room.lobby.bots.review(self._record.round, self._record.seat)

    def heading(self) -> str:
        return f"{phrases.title(self.words, self._record.round.game)} · {self.words('do.review')}"

    def _row(self, number: int, judged: Judgement) -> Row:
        taken, best = (phrases.action_text(self.words, a) for a in (judged.taken, judged.best))
        chance, best_chance = percent(judged.chance), percent(judged.best_chance)
        advice = self.words(
            "review.advice", taken=taken, chance=chance, best=best, best_chance=best_chance
        )
        cells = (str(number), taken, chance, "", best, best_chance)
        replay = partial(ReplayScreen, self._record, judged.move, advice)
        return Row(
            columns(*zip(cells, WIDTHS, strict=True)), lambda: self.app.push_screen(replay())
        )

    def rows(self) -> list[Row]:
        words, judged = self.words, self._judged
        if judged is None:
            return [Row(words("status.thinking"))]
        mistakes = [self._row(judged.index(j) + 1, j) for j in costliest(judged, MOST_MISTAKES)]
        heads = columns(*zip(words("review.columns").split("|"), WIDTHS, strict=True))
        whole = Row(words("review.whole"), lambda: self.app.push_screen(ReplayScreen(self._record)))
        return [Row(heads if mistakes else words("review.flawless")), *mistakes, whole]

    def paint(self, canvas: Canvas, area: Region) -> None:
        chrome.paint_rail(canvas, area)
        chart, listing = area.shrink((1, 4, 1, 4)).split_horizontal(-MOST_MISTAKES - 3)
        self.paint_rows(canvas, listing)
        if judged := self._judged:
            canvas.centre(chart, chart.y, (self.words("review.chart"), canvas.theme.strong))
            marked = [judged.index(j) for j in costliest(judged, MOST_MISTAKES)][self.cursor - 1 :][
                :1
            ]
            chances = [judgement.chance for judgement in judged]
            paint_chart(
                canvas, chart.shrink((2, 0, 0, 0)), chances, (0, 1), 0.5, percent, marked, True
            )
