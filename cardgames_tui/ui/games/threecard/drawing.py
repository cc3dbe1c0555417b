"""同花顺: the banker's three cards at the top, and the player's to turn."""

from cardgames_tui.bots import Advice
from cardgames_tui.rules.threecard import RAISE, REVEAL, Board
from cardgames_tui.rules.values import Action, Hand
from cardgames_tui.text import Words, phrases
from cardgames_tui.ui.drawing.canvas import Span
from cardgames_tui.ui.drawing.cards import Fan
from cardgames_tui.ui.drawing.chrome import Command, nothing
from cardgames_tui.ui.drawing.seat import SeatDisplay
from cardgames_tui.ui.table.drawing import Scene


def why(words: Words, winner: Hand, loser: Hand) -> str:
    """Why one three-card hand is above another."""
    kinds = {
        "winner": words.brief(f"kind.{winner.kind}"),
        "loser": words.brief(f"kind.{loser.kind}"),
    }
    if winner.strength == loser.strength:
        return words("why.tie", **kinds)
    if winner.strength[0] != loser.strength[0]:
        return words("why.kind", **kinds)
    numbers = next(
        pair for pair in zip(winner.strength, loser.strength, strict=True) if len({*pair}) > 1
    )
    high, low = (phrases.rank_text(words, "?A23456789TJQKA"[number]) for number in numbers)
    return words("why.rank", high=high, low=low, **kinds)


class ThreeCardScene(Scene[Board]):
    def new_round(self) -> None:
        self._cursor = 0

    def first_dealt(self) -> int:
        return 0

    def _named(self, owner: int) -> Hand | None:
        cards = self.view.known(owner)
        return self.view.game.hand(cards) if len(cards) == 3 and self.tick is None else None

    def _label(self, owner: int) -> str:
        hand = self._named(owner)
        return self.words.kind(hand.kind) if hand else ""

    def place(self, seat: int) -> SeatDisplay:
        place = super().place(seat)
        place.badge = self.words("badge.bet", amount=self.view.board.stakes[seat])
        place.label = self._label(seat)
        if seat == self.view.seat and self._turnable:
            place.fan = place.fan._replace(cursor=self._cursor, pick=self._turn)
        return place

    def places(self) -> list[SeatDisplay]:
        places, house = super().places(), self.view.seats
        banker = SeatDisplay(
            self.words("house"), Fan((self.faces(house),)), label=self._label(house)
        )
        banker.badge, banker.chief = self.words("badge.banker"), True
        places.insert(len(places) // 2 + 1, banker)
        return places

    def facts(self) -> list[str]:
        return [self.words("fact.stake", amount=self.view.board.stakes[self.frame.home])]

    def story(self) -> list[Span]:
        result = self.result(self.frame.home)
        mine, bankers = self._named(self.frame.home), self._named(self.view.seats)
        if not (result and mine and bankers):
            return []
        order = (mine, bankers) if result.payment > 0 else (bankers, mine)
        return [(why(self.words, *order), self.theme.strong)]

    @property
    def _turnable(self) -> list[int]:
        turned = self.view.board.turned[self.view.seat] if self.deciding else range(3)
        return [place for place in range(3) if place not in turned]

    def _turn(self, place: int) -> None:
        self._cursor = next((other for other in self._turnable if other != place), place)
        self.act(Action("turn", place + 1))

    def gives_up(self, action: Action) -> bool:
        return action == REVEAL

    def prompt(self) -> str:
        return self.words("prompt.turn" if self._turnable else "prompt.reveal")

    def prepare(self, key: str) -> bool:
        if self.deciding and key in ("1", "2", "3"):
            self._turn(int(key) - 1)
        elif self._turnable and key in ("left", "right"):
            self._cursor = (self._cursor + (1 if key == "right" else -1)) % 3
        else:
            return False
        return True

    def buttons(self) -> list[Command]:
        turn = Command(self.words("do.turn_this"), lambda: self._turn(self._cursor), ("space",))
        turn = turn._replace(action=Action("turn", self._cursor + 1))
        return [
            *[turn][: len(self._turnable)],
            self.button(RAISE, "+"),
            self.button(REVEAL, main=True),
        ]

    def keys(self) -> list[Command]:
        return [Command(self.words("key.turn"), nothing, cap="1 2 3")] if self._turnable else []

    def follow(self, advice: Advice) -> str:
        if advice.action.amount:
            self._cursor = advice.action.amount - 1
        return super().follow(advice)


SCENE = ThreeCardScene
