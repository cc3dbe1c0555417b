"""Stepping through a recorded round, on its game's own table."""

from functools import partial

from cardgames_tui import bots
from cardgames_tui.controller.updates import Frame, frames
from cardgames_tui.store.record import Record
from cardgames_tui.text import phrases
from cardgames_tui.ui.drawing.canvas import Span
from cardgames_tui.ui.drawing.chrome import Command
from cardgames_tui.ui.table.felt_screen import FeltScreen


class ReplayScreen(FeltScreen):
    def __init__(self, record: Record, move: int | None = None, advice: str = "") -> None:
        super().__init__(record.round.game)
        self._record, self._all_seeing = record, False
        self._frames: list[Frame] = frames(record, [record.seat])
        self._step = self._advised = -1 if move is None else record.round.marks[move] - 1
        self._advice = advice

    def on_mount(self) -> None:
        self._go(self._step)

    def _go(self, step: int) -> None:
        self._step = max(0, min(step, len(self._frames) - 1))
        self.happened = [frame.event for frame in self._frames[: self._step]]
        self.show(self._frames[self._step])

    @property
    def _may_see_all(self) -> bool:
        """Not cards that other people never had to show, which practice would give away too."""
        last, names = self._frames[-1].view, self._record.names
        private = (None in hand for name, hand in zip(names, last.hands, strict=False) if name)
        return self._all_seeing or not (self.room.profile.visitor and any(private))

    def _open_hands(self) -> None:
        self._all_seeing = not self._all_seeing
        self._frames = frames(self._record, [self._record.seat], all_seeing=self._all_seeing)
        self._go(self._step)

    def _play_from_here(self) -> None:
        played = self._record.round
        move = sum(mark <= self._step for mark in played.marks)
        own = played.decisions([self._record.seat])
        self.room.practise(
            self._record, move if move < len(played.moves) else own[-1] if own else 0
        )

    def _review(self) -> None:
        from cardgames_tui.ui.pages.review import ReviewScreen

        self.app.push_screen(ReviewScreen(self._record))

    def heading(self) -> str:
        return f"{super().heading()} · {self.words('replay.title')}"

    def prompt(self) -> Span:
        frame, theme = self._frames[self._step], self.room.profile.theme
        if self._step == self._advised:
            return self._advice, theme.accent
        told = phrases.event_text(self.words, self.game, frame.event, frame.names)
        return f"{self._step + 1}/{len(self._frames)}  {told}", theme.strong

    def buttons(self) -> list[Command]:
        words = self.words
        buttons = [
            Command(words("replay.back"), partial(self._go, self._step - 1), ("left",), "←"),
            Command(
                words("replay.on"), partial(self._go, self._step + 1), ("right", "space"), "→", True
            ),
        ]
        if self._may_see_all:
            hands = words("replay.own" if self._all_seeing else "replay.all")
            buttons.append(Command(hands, self._open_hands, ("o",)))
            buttons.append(Command(words("replay.play"), self._play_from_here, ("d",)))
        return buttons

    def commands(self) -> list[Command]:
        words, reviewable = self.words, bots.can_appraise(self.game) and not self._advice
        return [
            *(button._replace(label="") for button in self.buttons()),
            Command(words("replay.start"), partial(self._go, 0), ("home",), "Home"),
            Command(words("replay.end"), partial(self._go, len(self._frames)), ("end",), "End"),
            *([Command(words("do.review"), self._review, ("v",))] if reviewable else []),
        ]

    def scroll_by(self, lines: int) -> None:
        self._go(self._step + lines)
