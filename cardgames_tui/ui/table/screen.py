"""A live table: frames come from the chair, and the scene's actions go back through it."""

from collections.abc import Awaitable, Callable
from functools import partial
from math import ceil
from typing import Any

from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.timer import Timer

from cardgames_tui import bots
from cardgames_tui.controller.session import PlayerSession
from cardgames_tui.controller.updates import Frame, Note
from cardgames_tui.rules.refusal import Refusal
from cardgames_tui.rules.values import PASS, Action
from cardgames_tui.text.layout import clip
from cardgames_tui.ui.drawing.canvas import Canvas, Span
from cardgames_tui.ui.drawing.chrome import Command
from cardgames_tui.ui.table.chat import CHAT_LINES, Talk
from cardgames_tui.ui.table.drawing import Scene
from cardgames_tui.ui.table.felt_screen import FeltScreen
from cardgames_tui.ui.table.frame_player import FramePlayer
from cardgames_tui.ui.table.status import status

HURRY_SECONDS = 3
LAST_CALL_SECONDS = 5  # a page opened on the player's own turn closes with this long to go
# These do their job even while something is being animated. Any other key only skips it.
UNSKIPPING_KEYS = ("escape", "?", "f1", "f2", "f3", "l", "s", "/", "u", "ctrl+z")


class TableScreen(FeltScreen):
    class News(Message):
        """The chair has something. It may be another app's key press that says so."""

    def __init__(self, chair: PlayerSession, onwards: Callable[[], Awaitable[None]] | None) -> None:
        super().__init__(chair.game)
        self.chair, self._onwards = chair, onwards
        self.notice = chair.notice or ""
        self.projector = FramePlayer(self, self._settle)
        self._talk = Talk(self, chair)
        self._lesson = chair.newcomer
        self._remark: Refusal | str = ""  # a refusal or a hint, in place of the prompt
        self._hints: list[bots.Advice] = []
        self._hints_given = 0
        self._second: Timer | None = None
        self._trouble_told = self._leaving = self._has_moved = self._was_needed = False
        self._last_call: Timer | None = None

    def on_mount(self) -> None:
        self.chair.on_news = lambda: self.post_message(self.News())
        self.on_table_screen_news()
        self.call_after_refresh(self.chair.start)

    def on_table_screen_news(self) -> None:
        news = self.chair.take_news()
        for note in news:
            if isinstance(note, Note):
                self._talk.hear(note)
        trouble = self.room.lobby.store.trouble
        if trouble and not self._trouble_told:
            self.notice = Refusal("host_not_saving") if self.room.profile.visitor else trouble
        self._trouble_told = bool(trouble)
        frames = [frame for frame in news if isinstance(frame, Frame)]
        self._call_player(dealt=any(frame.step == 0 and not frame.past for frame in frames))
        self.projector.add(frames)

    def _call_player(self, dealt: bool) -> None:
        """Where people wait on each other, nobody may miss a deal or a turn behind a page."""
        chair, profile, needed = self.chair, self.room.profile, self.chair.needed
        if self.room.chair is not chair:
            return
        if (needed and not self._was_needed) or (dealt and chair.code and chair.seats):
            self._come_forward()
        self._was_needed = needed
        if self._last_call:
            self._last_call.stop()
        if needed and (left := chair.seconds_left or 0) > LAST_CALL_SECONDS:
            self._last_call = self.set_timer(left - LAST_CALL_SECONDS, self._come_forward)
        if needed and profile.settings.alerts:
            title = f"* {self.words('discreet_title')}" if profile.discreet else ""
            self.room.alert.show(title or self.words("your_turn"), ring=not profile.discreet)
        else:
            self.room.alert.clear()

    def _come_forward(self) -> None:
        while self in self.app.screen_stack[:-1]:
            self.app.pop_screen()

    def show(self, frame: Frame) -> None:
        before = self.scene.view if self.scene else None
        super().show(frame)
        self._has_moved = frame.step > 0 and (self._has_moved or frame.mover in self.chair.seats)
        own_move = frame.step == 0 or frame.mover in self.chair.seats
        if own_move or before is None or before.seat not in before.to_act or frame.view.outcome:
            self.lit, self._remark, self._hints, self._hints_given = None, "", [], 0

    def _settle(self) -> None:
        """Bring everything that follows from the frame in view up to date."""
        scene, chair = self.scene, self.chair
        if scene:
            scene.stand_ins, scene.away, scene.lesson = chair.stand_ins, chair.away, self._lesson
            scene.deciding = scene.tick is None and chair.may_act(scene.frame)
            if (
                scene.deciding
                and self.room.profile.settings.auto_pass
                and scene.view.legal == (PASS,)
            ):
                self.set_timer(0.6, partial(chair.act, scene.frame, PASS))
        if self._second:
            self._second.stop()
        left = chair.seconds_left if self.is_active and not self.too_small else None
        self._second = self.set_timer(left % 1 + 0.02, self._settle) if left else None
        self.redraw()

    def _watch(self) -> None:
        self.chair.pause(not self.is_active or self.too_small)
        self._settle()

    def on_screen_resume(self) -> None:
        self._watch()

    def on_screen_suspend(self) -> None:
        if self.room.chair is self.chair:
            self._watch()

    def on_resize(self) -> None:
        self._watch()

    def act(self, action: Action) -> None:
        assert self.scene
        if not self.scene.deciding:
            raise Refusal("not_your_turn")
        if self.room.double_press and not self._has_moved and self.scene.gives_up(action):
            return  # the press that began the round, come twice
        self.chair.act(self.scene.frame, action)
        self._lesson = False
        self.projector.skip()  # the moves of others that came before this one
        self.on_table_screen_news()

    def refuse(self, refusal: Refusal) -> None:
        if self.entry:
            self.notice = refusal
        else:
            self._remark = refusal

    # The line that says what is happening, and the buttons under it.

    @property
    def _between_rounds(self) -> bool:
        return self.scene is None or (bool(self.scene.view.outcome) and not self.projector.busy)

    def prompt(self) -> Span:
        theme, words, remark = self.room.profile.theme, self.words, self._remark
        deciding = self.scene is not None and self.scene.deciding
        if isinstance(remark, Refusal):
            text, ink = words.refusal(remark), theme.alarm
        else:
            text = remark or status(words, self.chair, self.scene, self._between_rounds)
            ink = theme.accent if deciding or self._between_rounds else theme.text
        left = self.chair.seconds_left
        if left is not None and (deciding or not self.projector.busy):
            text = f"{clip(text, 68)}  {words('status.seconds', seconds=ceil(left))}"
            ink = theme.alarm if deciding and left <= HURRY_SECONDS else ink
        return text, ink

    def buttons(self) -> list[Command]:
        words, chair = self.words, self.chair
        if chair.closed:
            return [Command(words("key.back"), self.back)]
        if self._between_rounds:
            start = Command(words("do.next" if self.scene else "do.start"), self._next_round)
            after = [start] if chair.plays and not chair.is_ready else []
            if chair.record and bots.can_appraise(self.game):
                after.append(Command(words("do.review"), self._review, ("v",)))
            if chair.record and not chair.code:
                after.append(Command(words("do.again"), chair.play_again, ("d",)))
            return after
        if chair.stood_in_for:
            return [Command(words("do.take_back"), chair.take_back)]
        if not (self.scene and self.scene.deciding):
            return []
        buttons = self.scene.buttons()
        if chair.may_hint and len(buttons) < 5:
            buttons.append(Command(words("do.hint"), self._hint, ("h",)))
        return buttons

    def commands(self) -> list[Command]:
        if self.entry:
            return self._talk.commands()
        words, chair, buttons = self.words, self.chair, self.buttons()
        on_button = any("h" in button.keys for button in buttons)
        offer_hint = self.scene and self.scene.deciding and chair.may_hint and not on_button
        return [
            *(button._replace(label="") for button in buttons),
            *([Command(words("key.chat"), self._talk.open, ("/",))] if chair.code else []),
            *(self.scene.keys() if self.scene else []),
            Command(words("do.hint") if offer_hint else "", self._hint, ("h",)),
            Command("" if chair.code else words("key.undo"), self._undo, ("u", "ctrl+z")),
            Command("", partial(self.scroll_by, -1), ("pageup",)),
            Command("", partial(self.scroll_by, 1), ("pagedown",)),
            Command(words("key.settings"), self.room.show_settings, ("s",)),
        ]

    def facts(self) -> list[Span]:
        theme, words, code = self.room.profile.theme, self.words, self.chair.code
        facts, rejoin = super().facts(), self.room.profile.rejoin_code
        return [
            (words("rejoin.fact", code=rejoin) if rejoin and not code else "", theme.bar_faint),
            *facts[:1],
            (words("fact.code", code=code) if code else "", theme.bar_faint),
            (words("fact.watching") if code and not self.chair.plays else "", theme.bar_accent),
            *facts[1:],
            (words("fact.not_saving") if self.room.lobby.store.trouble else "", theme.alarm),
        ]

    def log_lines(self, most: int) -> list[str]:
        return [*super().log_lines(most), *self._talk.recent()]

    def paint_empty(self, canvas: Canvas, area: Region) -> None:
        self._talk.paint_gathering(canvas, area)

    def paint(self, canvas: Canvas, area: Region) -> None:
        if self.chair.code:
            area, chat = area.split_horizontal(-CHAT_LINES)
            self._talk.paint(canvas, chat)
        else:
            self._talk.paint_note(canvas)
        super().paint(canvas, area)

    def scroll_by(self, lines: int) -> None:
        self._talk.scroll(lines)

    # Input.

    def dispatch(self, key: str) -> None:
        scene, self._remark = self.scene, ""
        self._leaving &= key == "escape"
        if self.entry or scene is None:
            super().dispatch(key)
            return
        if key not in ("enter", "escape"):
            self.chair.take_back()
        if scene.prepare(key):
            self.lit = None
            self.projector.skip(everything=False)
        elif self.projector.busy and not scene.deciding and key not in UNSKIPPING_KEYS:
            # It presses no button, since it was meant for what was then in view.
            self.projector.skip()
            scene.prepare(key)
        else:
            super().dispatch(key)

    def press(self, key: str) -> None:
        if not self.entry:
            super().press(key)

    def click(self, run: Callable[[], object] | None) -> None:
        self._remark, self.lit = "", None
        if run:
            run()
        elif self.projector.busy:
            self.projector.skip()

    def drag(self, start: object, end: object) -> None:
        if self.scene and isinstance(start, int) and isinstance(end, int):
            self.scene.drag(start, end)

    def on_paste(self, event: events.Paste) -> None:
        if (scene := self.scene) and not self.entry:
            self.attempt(lambda: scene.paste(event.text))

    def back(self) -> None:
        if self.entry:
            self.close_entry()
        elif self.chair.code and self.chair.seats and not (self._between_rounds or self._leaving):
            self._leaving = True
            raise Refusal("leaving")
        else:
            self.room.stand_up()
            super().back()

    def _next_round(self) -> None:
        if self.chair.leftover and self._onwards:
            self.later(self._onwards)
        else:
            self.chair.next_round()
            self.on_table_screen_news()

    def _undo(self) -> None:
        self.chair.undo()
        self.on_table_screen_news()
        self._remark = self.words("status.undone")

    def _review(self) -> None:
        from cardgames_tui.ui.pages.review import ReviewScreen

        if record := self.chair.record:
            self.app.push_screen(ReviewScreen(record))

    def _hint(self) -> None:
        if not (self.scene and self.scene.deciding):
            raise Refusal("not_your_turn")
        self._remark = self.words("status.thinking")
        self.later(partial(self._give_hint, self.scene, self.scene.frame), "hint")

    async def _give_hint(self, scene: Scene[Any], asked: Frame) -> None:
        hints = self._hints or await self.chair.advise(asked)
        if not (scene.deciding and self.chair.may_act(asked)):
            return
        number = self._hints_given % len(hints)
        self._hints, self._hints_given = hints, number + 1
        count = f" ({number + 1}/{len(hints)})" if hints[1:] else ""
        self._remark = scene.follow(hints[number]) + count
        actions = [button.action for button in self.buttons()]
        self.lit = actions.index(hints[number].action) if hints[number].action in actions else None
