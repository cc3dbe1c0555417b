"""A scene in which the player names an amount: a bet, a bid or a multiple."""

from functools import partial

from cardgames_tui.bots import Advice
from cardgames_tui.rules.game import Board
from cardgames_tui.rules.values import SMALLEST_STAKE, Action
from cardgames_tui.ui.drawing.chrome import Command, nothing
from cardgames_tui.ui.table.drawing import Scene


class StakingScene(Scene[Board]):
    bet = SMALLEST_STAKE  # carried from round to round
    _typed = ""

    def new_round(self) -> None:
        self._typed = ""

    @property
    def betting(self) -> bool:
        return self.deciding and self.view.legal[0].verb == "bet"

    @property
    def _affordable(self) -> int:
        return min(self.bet, self.view.legal[-1].amount or 0)

    def _step(self, steps: int) -> None:
        self._typed, most = "", self.view.legal[-1].amount or 0
        self.bet = max(SMALLEST_STAKE, min(most, self._affordable + steps * SMALLEST_STAKE))

    def _type(self, digit: str) -> None:
        """3 and 30 both mean 30; 0 and 100 mean 100."""
        self._typed = self._typed + digit if digit == "0" and self._typed else digit
        tens = 10 if self._typed.startswith(("0", "100")) else int(self._typed[0])
        self.bet = tens * SMALLEST_STAKE

    def prepare(self, key: str) -> bool:
        if not self.betting:
            return False
        if key in tuple("0123456789"):
            self._type(key)
        elif key in ("left", "right", "-", "+"):
            self._step(-1 if key in ("left", "-") else 1)
        else:
            return False
        return True

    def buttons(self) -> list[Command]:
        if self.betting:
            return [
                Command(f"← −{SMALLEST_STAKE}", partial(self._step, -1)),
                self.button(Action("bet", self._affordable), main=True),
                Command(f"+{SMALLEST_STAKE} →", partial(self._step, 1)),
            ]
        return [self.button(action, str(action.amount)) for action in self.view.legal]

    def keys(self) -> list[Command]:
        return [Command(self.words("key.bet"), nothing, cap="←→ 0-9")] if self.betting else []

    def follow(self, advice: Advice) -> str:
        if self.betting:
            self.bet = advice.action.amount or self.bet
        return super().follow(advice)

    def bet_badge(self, bet: int) -> str:
        return self.words("badge.bet", amount=bet) if bet else ""
