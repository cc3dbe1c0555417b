"""One person's place at a table: all that a screen may see of it and do to it."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from cardgames_tui import bots
from cardgames_tui.controller.members import TableMembers
from cardgames_tui.controller.updates import Frame, Note, frames
from cardgames_tui.rules.refusal import Refusal
from cardgames_tui.rules.round import Round
from cardgames_tui.rules.values import Action
from cardgames_tui.store.ledger import LOCAL_PLAYER
from cardgames_tui.store.record import Record
from cardgames_tui.text.plain import harmless

LONGEST_CHAT = 120


class Gathering(NamedTuple):
    """Who is at a table."""

    code: str
    names: tuple[str, ...]
    seats: int
    watchers: int


def gathering(company: TableMembers) -> Gathering:
    sitting = company.sitting
    watchers = len(company.chairs) - len(company.players)
    return Gathering(sitting.code, company.names, len(sitting.seats), watchers)


class PlayerSession:
    def __init__(self, company: TableMembers, key: str, name: str) -> None:
        self.key, self.name = key, name
        self.game, self.code = company.sitting.plan.game, company.sitting.code
        self.leftover = False  # this round was unfinished business; the next is at another table
        self.newcomer = False  # has never finished a round of this game
        self.ranked = False  # on a leaderboard, so a round that counts must be played out
        self.notice: Refusal | None = None
        self.on_news: Callable[[], object] = lambda: None
        self._company, self._table, self._sitting = company, company.table, company.sitting
        self._news: list[Frame | Note] = []

    def see(self, start: int, past: bool) -> None:
        sitting, revision = self._sitting, self._table.revision
        for frame in frames(sitting.record(), self.seats, start):
            paid = frame.view.outcome is not None
            purses = tuple(seat.purse for seat in sitting.seats) if paid else sitting.shown_purses
            self._news.append(
                frame._replace(revision=revision, number=sitting.number, past=past, purses=purses)
            )
        self.on_news()

    def hear(self, note: Note | None) -> None:
        if note:
            self._news.append(note)
        self.on_news()

    def take_news(self) -> list[Frame | Note]:
        news, self._news = self._news, []
        return news

    @property
    def shared(self) -> bool:
        """Other people can come to this table."""
        return bool(self.code)

    @property
    def saving_trouble(self) -> Refusal | None:
        """Why moves aren't being saved. A visitor isn't told the cause, which names a path."""
        trouble = self._table.store.trouble
        return Refusal("host_not_saving") if trouble and self.key != LOCAL_PLAYER else trouble

    @property
    def seats(self) -> tuple[int, ...]:
        return self._company.seats_of(self.key)

    @property
    def plays(self) -> bool:
        """Seated, or waiting for a seat."""
        return self.key in self._company.players

    @property
    def closed(self) -> bool:
        return self._company.closed

    @property
    def gathering(self) -> Gathering:
        return gathering(self._company)

    @property
    def notes(self) -> list[Note]:
        return list(self._company.notes)

    @property
    def stand_ins(self) -> frozenset[int]:
        """The seats that a bot is playing, or will play once their clock has run out."""
        return frozenset(self._table.stand_ins) | self.away

    @property
    def away(self) -> frozenset[int]:
        """The seats of people whose links have dropped."""
        dropped = self._company.dropped
        return frozenset(seat for seat, key in self._sitting.players.items() if key in dropped)

    @property
    def needed(self) -> bool:
        """Other people are waiting for this one's move."""
        to_act = self._sitting.round.state.to_act if self._sitting.round else ()
        own_turn = any(seat in to_act for seat in self.seats) and not self.stood_in_for
        return own_turn and self._table.keeps_others_waiting and not self.closed

    @property
    def stood_in_for(self) -> bool:
        return not self.stand_ins.isdisjoint(self.seats)

    @property
    def not_ready(self) -> list[str]:
        company = self._company
        seats = (*self._sitting.seats, *company.waiting.values())
        awaited = (company.players | company.expected) - company.ready
        return sorted(seat.name for seat in seats if seat.key in awaited)

    @property
    def is_ready(self) -> bool:
        return self.key in self._company.ready

    @property
    def seconds_left(self) -> float | None:
        """On this seat's clock if it has one, or else on whichever the table is waiting for."""
        clocks = self._table.clocks
        own = [clocks[seat] for seat in self.seats if seat in clocks]
        clock = next(iter((*own, *clocks.values())), self._company.next_round)
        return clock.left if clock else None

    @property
    def may_hint(self) -> bool:
        return bool(self.seats) and self._table.people == 1

    @property
    def record(self) -> Record | None:
        """This seat's round, once it is over."""
        over = self.seats and self._sitting.round and not self._sitting.unfinished
        return self._sitting.record(self.seats[0]) if over else None

    def may_act(self, frame: Frame) -> bool:
        seat = frame.view.seat
        return seat in frame.view.to_act and self._table.accepts(seat, frame.revision)

    def act(self, frame: Frame, action: Action) -> None:
        """Answer the decision that `frame` shows. If that has passed, nothing happens."""
        if frame.view.seat in self.seats and self._company.chairs.get(self.key) is self:
            self._table.submit(frame.view.seat, action, frame.revision)

    async def advise(self, frame: Frame) -> list[bots.Advice]:
        if not self.may_hint:
            raise Refusal("no_help")
        return await self._table.thinker.think(bots.advise, frame.view, "hard", Random(frame.step))

    def start(self) -> None:
        """Let the bots and clocks begin. Not before the first frame, which they would slow."""
        if not self.code and not self.closed:
            self._table.run(True)

    def pause(self, paused: bool) -> None:
        """Only where nobody else is kept waiting."""
        if self.seats and not self.closed and not (paused and self._table.keeps_others_waiting):
            self._table.run_clocks(not paused)

    def take_back(self) -> None:
        for seat in self.seats:
            self._table.stand_in(seat, False)

    def next_round(self) -> None:
        self.take_back()
        self._company.vote(self.key)

    def _own_round(self) -> Round:
        if self.code or self.closed or not self._sitting.round:
            raise Refusal("no_help")
        return self._sitting.round

    def undo(self) -> None:
        played = self._own_round()
        if not (decisions := played.decisions(self.seats)):
            raise Refusal("nothing_to_undo")
        if self.ranked and not (played.outcome or self._sitting.practice):
            raise Refusal("ranked")
        self._table.begin(played.before(decisions[-1]), practice=True)

    def play_again(self) -> None:
        self._table.begin(self._own_round().before(0), practice=True)

    def say(self, text: str) -> None:
        if len(text := harmless(text)) > LONGEST_CHAT:
            raise Refusal("too_long", most=LONGEST_CHAT)
        if text and not self.closed:
            self._company.say(self, text)

    def leave(self, dropped: bool = False) -> None:
        self.on_news = lambda: None
        self._company.dismiss(self, dropped)
