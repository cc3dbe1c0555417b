"""炸金花: a pot in the middle, and a second row of buttons for how much or against whom."""

from functools import partial

from cardgames_tui.bots import Advice
from cardgames_tui.controller.updates import Frame
from cardgames_tui.rules.refusal import Refusal
from cardgames_tui.rules.values import Action, Event
from cardgames_tui.rules.zhajinhua import CALL, CIRCUITS, FOLD, KILLER, LOOK, Board, cost
from cardgames_tui.text import phrases
from cardgames_tui.text.layout import clip
from cardgames_tui.ui.drawing.canvas import Span
from cardgames_tui.ui.drawing.chrome import Command
from cardgames_tui.ui.drawing.seat import SeatDisplay
from cardgames_tui.ui.games.threecard.drawing import why
from cardgames_tui.ui.table.drawing import Scene


class ZhaJinHuaScene(Scene[Board]):
    _asking = ""  # "raise" or "challenge", while its second row of buttons is up

    def show(self, frame: Frame) -> None:
        super().show(frame)
        self._asking = ""

    def hold(self, event: Event) -> float:
        return 1.1 if event.kind in ("challenge", "outmatch") else super().hold(event)

    def _last_deed(self, seat: int) -> str:
        for event in reversed(self.view.board.history):
            if event.other == seat:
                return self.words("deed.outmatched")
            if event.seat == seat and event.kind != "look":
                return self.words(f"deed.{event.kind}", amount=event.amount)
        return ""

    def place(self, seat: int) -> SeatDisplay:
        place, board, cards = super().place(seat), self.view.board, self.view.known(seat)
        state = "out" if seat not in board.alive else "seen" if seat in board.looked else "blind"
        place.badge, place.chief = self.words(f"badge.{state}"), state == "seen"
        place.label = self._last_deed(seat)
        if not self.view.outcome:
            place.purse = self.frame.purses[seat] - board.paid[seat]
        if cards and self.tick is None:
            place.label = self.words.kind(self.view.game.hand(cards).kind)
        elif state == "out":
            place.fan = place.fan._replace(groups=())
        return place

    def facts(self) -> list[str]:
        board = self.view.board
        return [
            self.words("fact.circuit", circuit=board.circuit, of=CIRCUITS),
            self.words("fact.unit", amount=board.unit),
            self.words("fact.pot", amount=board.pot),
        ]

    def _why(self, winner: int) -> str:
        view, last = self.view, self.view.board.history[-1]
        rivals = (
            view.board.shown - {winner} if last.other is None or view.board.shown else {last.other}
        )
        known = [view.game.hand(view.known(seat)) for seat in rivals if view.known(seat)]
        if not (known and view.known(winner)):
            return self.words("why.challenge" if rivals else "why.folded")
        best, rival = view.game.hand(view.known(winner)), max(known, key=lambda h: h.strength)
        killed = best == KILLER and rival.kind == "trips"
        return self.words("why.killer") if killed else why(self.words, best, rival)

    def story(self) -> list[Span]:
        view, words, theme, home = self.view, self.words, self.theme, self.frame.home
        board = view.board
        tell = partial(phrases.event_text, words, view.game, names=self.frame.names)
        lost = [(tell(event), theme.loss) for event in board.history if event.other == home]
        if view.outcome:
            winner = view.outcome.carry.first or 0
            takes = words("story.takes", name=self.name(winner), amount=board.pot)
            return [(takes, theme.strong), (self._why(winner), theme.text), *lost]
        return [
            (words("fact.pot", amount=board.pot), theme.accent),
            *(lost or [(words("story.paid", amount=board.paid[home]), theme.faint)]),
            (tell(self.frame.event), theme.text),
        ]

    def _cost(self, action: Action) -> int:
        return cost(self.view.board, self.view.seat, self.view.purses[self.view.seat], action)

    def _choices(self, verb: str) -> list[Action]:
        return [action for action in self.view.legal if action.verb == verb]

    def _ask(self, verb: str) -> None:
        view, choices = self.view, self._choices(verb)
        if verb and not choices:
            rival = min(view.board.alive - {view.seat})
            view.game.check(view, Action(verb, view.board.unit + 10 if verb == "raise" else rival))
            raise Refusal("not_now")
        if verb == "challenge" and len(choices) == 1:
            self.act(choices[0])
        else:
            self._asking = verb

    def prompt(self) -> str:
        if self._asking:
            amount = self._cost(self._choices(self._asking)[0])
            return self.words(f"prompt.{self._asking}", amount=amount)
        return self.words("prompt.blind" if LOOK in self.view.legal else "prompt.seen")

    def _choice_label(self, action: Action) -> str:
        if action.verb == "challenge":
            return clip(self.name(action.amount or 0), 8)
        return self.words("do.raise_to", amount=action.amount, cost=self._cost(action))

    def buttons(self) -> list[Command]:
        words = self.words
        if self._asking:
            choices = enumerate(self._choices(self._asking), 1)
            row = [self.button(a, str(n), label=self._choice_label(a)) for n, a in choices]
            return [*row, Command(words("key.back"), partial(self._ask, ""), ("escape",))]
        call = words("do.call_for", amount=self.view.board.price(self.view.seat))
        affords = CALL in self.view.legal
        return [
            *[self.button(LOOK, "k", "space")][: LOOK in self.view.legal],
            self.button(CALL, "c", label=call, main=affords),
            Command(words("do.raise_any"), partial(self._ask, "raise"), ("+",)),
            Command(
                words("do.challenge_any"), partial(self._ask, "challenge"), ("x",), main=not affords
            ),
            self.button(FOLD, "f"),
        ]

    def follow(self, advice: Advice) -> str:
        action = advice.action
        self._asking = action.verb if action.amount is not None else ""
        return super().follow(advice)

    def describe(self, action: Action) -> str:
        if action.verb == "challenge":
            return self.words("do.challenge", name=self.name(action.amount or 0))
        return super().describe(action)


SCENE = ZhaJinHuaScene
