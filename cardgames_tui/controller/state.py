"""Everything about a table that outlasts the program, and its saved form."""

import os
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from cardgames_tui.controller.plan import Plan
from cardgames_tui.rules import catalogue
from cardgames_tui.rules.cards import parse_cards, write_cards
from cardgames_tui.rules.round import Round
from cardgames_tui.rules.values import STARTING_PURSE, Carry
from cardgames_tui.store import record
from cardgames_tui.store.record import Record
from cardgames_tui.store.tables import SavedTable


def new_id() -> str:
    return os.urandom(12).hex()


@dataclass
class Seat:
    name: str = ""  # empty for a bot
    key: str = ""  # whose stored purse this is; a second person at one keyboard has none
    purse: int = STARTING_PURSE


@dataclass
class TableState:
    plan: Plan
    seats: list[Seat]
    level: str = "normal"
    code: str = ""  # only a shared table has one
    listed: bool = False
    passing: bool = False  # set up for one round, and not worth keeping after it
    id: str = field(default_factory=new_id)
    number: int = 0
    carry: Carry = field(default_factory=Carry)
    round: Round | None = None
    round_id: str = ""
    practice: bool = False
    waiting: dict[str, Seat] = field(default_factory=dict)  # to take a bot's seat at the next deal

    @property
    def unfinished(self) -> bool:
        return self.round is not None and self.round.outcome is None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def players(self) -> dict[int, str]:
        return {number: seat.key for number, seat in enumerate(self.seats) if seat.key}

    def record(self, seat: int = 0) -> Record:
        assert self.round
        return Record(self.round, self.names, self.practice, seat)

    @property
    def shown_purses(self) -> tuple[int, ...]:
        """As the round began, allowing for what has been won or lost at other tables since."""
        outcome = self.round and self.round.outcome
        if not outcome or self.practice:
            return tuple(seat.purse for seat in self.seats)
        return tuple(s.purse - r.payment for s, r in zip(self.seats, outcome.results, strict=True))

    def saved(self) -> SavedTable:
        game = self.plan.game
        state = {
            "rules": game.rules,
            "humans": self.plan.humans,
            "seed": self.plan.seed,
            "seats": [asdict(seat) for seat in self.seats],
            "waiting": [asdict(seat) for seat in self.waiting.values()],
            "first": self.carry.first,
            "pack": write_cards(self.carry.pack),
            "round": record.to_json(self.record()) if self.unfinished else None,
            **{name: getattr(self, name) for name in _PLAIN_FIELDS},
        }
        return SavedTable(self.id, game.id, self.unfinished, False, state)

    @classmethod
    def restored(cls, saved: SavedTable) -> Self:
        state: dict[str, Any] = saved.state
        game = catalogue.configure(saved.game, state["rules"])
        return cls(
            Plan(game, len(state["seats"]), state["humans"], state["seed"]),
            [Seat(**seat) for seat in state["seats"]],
            id=saved.id,
            waiting={seat["key"]: Seat(**seat) for seat in state.get("waiting", ())},
            carry=Carry(state["first"], parse_cards(state["pack"])),
            round=record.from_json(state["round"]).round if state["round"] else None,
            **{name: state[name] for name in _PLAIN_FIELDS},
        )


_PLAIN_FIELDS = ("level", "code", "listed", "passing", "number", "round_id", "practice")
