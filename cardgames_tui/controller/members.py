"""The people at a table: who sits, waits and watches, and when the next round begins."""

import time
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

from cardgames_tui.controller.clock import Clock
from cardgames_tui.controller.game_controller import GameController
from cardgames_tui.controller.state import Seat
from cardgames_tui.controller.updates import Note
from cardgames_tui.rules.refusal import Refusal

if TYPE_CHECKING:
    from cardgames_tui.controller.session import PlayerSession

NEXT_ROUND_SECONDS = 15  # how long the first to be ready waits for the others
DESERTED_SECONDS = 120  # how long a table waits when all its people have lost their links
NOTES_KEPT = 50
CHAT_BURST, CHAT_SECONDS = 5, 10


class TableMembers:
    def __init__(self, table: GameController, on_change: Callable[["TableMembers"], None]) -> None:
        self.table, self.sitting = table, table.sitting
        self.chairs: dict[str, PlayerSession] = {}
        self.waiting = self.sitting.waiting
        self.dropped: set[str] = set()  # to be brought back here when they reconnect
        self.ready: set[str] = set()
        self.notes: deque[Note] = deque(maxlen=NOTES_KEPT)
        self.next_round: Clock | None = None
        self.closed = False
        self._deserted: Clock | None = None
        self._said: list[tuple[float, str]] = []
        self._on_change = on_change
        table.on_steps, table.on_note = self._show, self.tell

    def seats_of(self, key: str) -> tuple[int, ...]:
        seats = self.sitting.seats
        if not self.sitting.code:
            return tuple(number for number, seat in enumerate(seats) if seat.name)
        return tuple(number for number, seat in enumerate(seats) if seat.key == key)

    @property
    def players(self) -> set[str]:
        """Those here to play, as against to watch."""
        return self.chairs.keys() & {*self.sitting.players.values(), *self.waiting}

    @property
    def expected(self) -> set[str]:
        """Those with a seat, or waiting for one, whose links have dropped."""
        return self.dropped & {*self.sitting.players.values(), *self.waiting}

    @property
    def names(self) -> tuple[str, ...]:
        """Who would be dealt in next, if they all stay or come back."""
        seats = (*self.sitting.seats, *self.waiting.values())
        return tuple(seat.name for seat in seats if seat.key in self.players | self.expected)

    @property
    def free_seats(self) -> int:
        return max(0, len(self.sitting.seats) - len(self.names))

    def tell(self, note: Note | None) -> None:
        """With no note, only that something besides the cards has changed."""
        if note:
            self.notes.append(note)
        for chair in self.chairs.values():
            chair.hear(note)

    def _show(self, start: int, past: bool) -> None:
        for chair in self.chairs.values():
            chair.see(start, past)
        outcome = self.sitting.round and self.sitting.round.outcome
        if outcome and outcome.void and self._awake & self.players:
            self._deal(again=True)
        self._close_if_done()

    def say(self, chair: "PlayerSession", text: str) -> None:
        now = time.monotonic()
        self._said = [(when, key) for when, key in self._said if now - when < CHAT_SECONDS]
        if sum(key == chair.key for _, key in self._said) >= CHAT_BURST:
            raise Refusal("chat_rate", most=CHAT_BURST, seconds=CHAT_SECONDS)
        self._said.append((now, chair.key))
        self.tell(Note("says", chair.name, text=text))

    def admit(self, chair: "PlayerSession", wanted: Seat | None) -> None:
        """Back to their own seat if they have one; else to wait with `wanted`, or to watch."""
        self.chairs[chair.key] = chair
        self.dropped.discard(chair.key)
        kind = "watches"
        if seats := self.seats_of(chair.key):
            kind = "returns"
            self.table.stand_in(seats[0], False)
        elif wanted and (self.free_seats or chair.key in self.waiting):
            kind = "arrives"
            self.waiting[chair.key] = wanted
        else:
            self.waiting.pop(chair.key, None)
        if self.sitting.round:
            chair.see(0, past=True)
        if self.sitting.code:
            self.tell(Note(kind, chair.name))
        self.table.hurry &= not self.players
        if self._deserted and self.players:
            self._stop_waiting()
            self.table.run(True)
        if self.sitting.code and not (self.sitting.number or self.free_seats or self.expected):
            self._deal()
        self._members_changed()

    def _members_changed(self) -> None:
        if self.sitting.code and not self.closed:
            self.table.set_awaited(bool(self.waiting.keys() & self.chairs.keys()))
            self.table.save()
            self.tell(None)
        self._on_change(self)

    def dismiss(self, chair: "PlayerSession", dropped: bool) -> None:
        if self.chairs.get(chair.key) is not chair:
            return  # a newer connection has taken its place
        if dropped and chair.key in self.players:
            self.dropped.add(chair.key)
        del self.chairs[chair.key]
        if not dropped:
            self.waiting.pop(chair.key, None)
        self.ready.discard(chair.key)
        if not self.sitting.code:
            self.close()
            return
        self.tell(Note("drops" if dropped else "leaves", chair.name))
        if not dropped:  # a dropped link has the rest of its clock to come back in
            for seat in self.seats_of(chair.key):
                self.table.stand_in(seat, True)
        if self.players:
            self._deal_if_ready()
        elif self.expected:
            self.await_return()
        else:
            self._wind_up()
        self._members_changed()

    def await_return(self) -> None:
        if not self._deserted:
            self._stop_countdown()
            self.table.run(False)
            self._deserted = Clock(DESERTED_SECONDS, self._wind_up)

    def _wind_up(self) -> None:
        """Nobody is coming back: the stand-ins finish the round, so that it is still paid."""
        self._stop_waiting()
        self._stop_countdown()
        self.dropped.clear()
        self.waiting.clear()
        self.table.stand_ins.update(self.sitting.players)
        self.table.hurry = True
        self.table.run(True)
        self._close_if_done()

    def _close_if_done(self) -> None:
        if not (self.players or self._deserted or self.sitting.unfinished):
            self.close()

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            self.table.run(False)
            self.table.save(release=True)
            self.tell(None)
            self.chairs.clear()
            self._on_change(self)

    def freeze(self) -> None:
        """Stop where things stand, for a server that is going down. All is saved already."""
        self.closed = True
        self.chairs.clear()
        self.table.abandon()
        self._stop_countdown()
        self._stop_waiting()

    def _stop_waiting(self) -> None:
        if self._deserted:
            self._deserted.stop()
        self._deserted = None

    def vote(self, key: str) -> None:
        if key in self.players and not self.sitting.unfinished:
            self.ready.add(key)
            self._deal_if_ready()

    @property
    def _awake(self) -> set[str]:
        """Those whom the next deal waits for."""
        stood_in_for = {self.sitting.seats[seat].key for seat in self.table.stand_ins}
        return (self.players | self.expected) - stood_in_for

    def _deal_if_ready(self) -> None:
        if not self.ready:
            self._stop_countdown()
        elif self._awake <= self.ready or not (self.sitting.number or self.expected):
            self._deal()
        else:
            self.next_round = self.next_round or Clock(NEXT_ROUND_SECONDS, self._deal)
            self.tell(None)

    def _stop_countdown(self) -> None:
        if self.next_round:
            self.next_round.stop()
        self.next_round = None

    def _deal(self, again: bool = False) -> None:
        """Dealing `again`, after nobody bid, is the same round to those whose links are down."""
        self._stop_countdown()
        self.ready.clear()
        self.dropped = self.expected  # who loses a seat now may still find the table for a round
        seats = self.sitting.seats
        staying = self.players | self.expected if again else self.players
        for key in self.waiting.keys() - staying:
            del self.waiting[key]
        present = [key for key in self.waiting if key in self.chairs]
        for number, seat in enumerate(seats):
            if seat.key and seat.key not in staying:
                seats[number] = Seat()
                self.table.stand_ins.discard(number)
            if not seats[number].name and present:
                seats[number] = self.waiting.pop(present.pop(0))
        if self.sitting.code:
            self.table.run_clocks(True)  # someone who sat here alone may have paused them
        self.table.deal()
        self._members_changed()
