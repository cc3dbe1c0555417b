"""The coach's review of a round: the winning chance at each decision, and the costliest."""

from textual.app import ComposeResult
from textual.geometry import Region
from textual.widgets import Static

from cardgames_tui.bots.review import Judgement, costliest
from cardgames_tui.controller.bot_runner import BotRunner
from cardgames_tui.store.record import Record
from cardgames_tui.text import Words, phrases
from cardgames_tui.text.layout import columns
from cardgames_tui.text.phrases import percent
from cardgames_tui.ui.drawing.canvas import Canvas
from cardgames_tui.ui.drawing.chart import paint_chart
from cardgames_tui.ui.messages import ShowReplay
from cardgames_tui.ui.pages.choices import ListPage, Row
from cardgames_tui.ui.pages.picture import Picture
from cardgames_tui.ui.profile import Profile

MOST_MISTAKES = 4
WIDTHS = (-4, 23, -5, 1, 23, -5)


class ReviewPage(ListPage):
    """A chart of the round over its costliest decisions, each of which opens in the replay."""

    LIST_WIDTH = 71

    def __init__(self, profile: Profile, record: Record, bots: BotRunner) -> None:
        super().__init__(profile)
        self._record, self._bots = record, bots
        self._judged: list[Judgement] | None = None

    def compose_page(self) -> ComposeResult:
        yield Static(id="caption")
        yield Picture(self.profile, self._paint_chart, id="chart")
        yield self.choices

    def on_mount(self) -> None:
        self.later(self._judge)

    async def _judge(self) -> None:
        self._judged = await self._bots.review(self._record.round, self._record.seat)

    @property
    def words(self) -> Words:
        return self.profile.words.about(self._record.round.game)

    @property
    def _mistakes(self) -> list[int]:
        """Their places among the decisions."""
        judged = self._judged or []
        return [judged.index(mistake) for mistake in costliest(judged, MOST_MISTAKES)]

    def heading(self) -> str:
        return f"{phrases.title(self.words, self._record.round.game)} · {self.words('do.review')}"

    def _row(self, number: int, judged: Judgement) -> Row:
        taken, best = (
            phrases.without_term(self.words, phrases.action_text(self.words, a))
            for a in (judged.taken, judged.best)
        )
        chance, best_chance = percent(judged.chance), percent(judged.best_chance)
        advice = self.words(
            "review.advice", taken=taken, chance=chance, best=best, best_chance=best_chance
        )
        cells = (str(number), taken, chance, "", best, best_chance)
        return Row(
            columns(*zip(cells, WIDTHS, strict=True)),
            lambda: self.post_message(ShowReplay(self._record, judged.move, advice)),
        )

    def rows(self) -> list[Row]:
        words, judged = self.words, self._judged
        if judged is None:
            return [Row(words("status.thinking"))]
        mistakes = [self._row(place + 1, judged[place]) for place in self._mistakes]
        heads = columns(*zip(words("review.columns").split("|"), WIDTHS, strict=True))
        whole = Row(words("review.whole"), lambda: self.post_message(ShowReplay(self._record)))
        return [Row(heads if mistakes else words("review.flawless")), *mistakes, whole]

    def fill(self) -> None:
        self.choices.show(self.rows())
        self.say("#caption", self.words("review.chart") if self._judged else "")

    def _paint_chart(self, canvas: Canvas) -> None:
        if self._judged:
            row = self.choices.highlighted or 0
            marked = self._mistakes[row - 1 : row]
            chances = [judgement.chance for judgement in self._judged]
            area = Region(0, 0, canvas.width, canvas.height)
            paint_chart(canvas, area, chances, (0, 1), 0.5, percent, marked, numbered=True)
