"""One table of any game. People, bots and clocks all act through `submit`."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextvars import Context
from datetime import UTC, datetime
from functools import partial
from random import Random

from cardgames_tui import bots
from cardgames_tui.controller.bot_runner import BotRunner
from cardgames_tui.controller.clock import Clock
from cardgames_tui.controller.state import TableState, new_id
from cardgames_tui.controller.updates import Note
from cardgames_tui.rules.refusal import Refusal
from cardgames_tui.rules.round import Round
from cardgames_tui.rules.shuffle import Shuffler
from cardgames_tui.rules.values import SMALLEST_STAKE, STARTING_PURSE, Action
from cardgames_tui.store import ledger, tables
from cardgames_tui.store.store import Store, Write

TURN_SECONDS = 30  # where people wait on each other
STAND_IN_PAUSE = 2.0  # lets the others follow, and the player come back


class GameController:
    def __init__(self, sitting: TableState, store: Store, thinker: BotRunner) -> None:
        self.sitting, self.store, self.thinker = sitting, store, thinker
        self.revision = 0
        self.stand_ins: set[int] = set()  # people's seats that a bot is playing (托管)
        self.hurry = False  # nobody is left to follow the stand-ins
        self.clocks: dict[int, Clock] = {}
        self.on_steps: Callable[[int, bool], None] = lambda start, past: None
        self.on_note: Callable[[Note | None], None] = lambda note: None
        self._running = self._clocks_running = False
        self._asked: dict[int, int] = {}  # the revision at which each seat's decision began
        self._thinking: dict[int, asyncio.Task[None]] = {}
        self._overdue: set[int] = set()  # whose move is no longer theirs to take back
        self._tasks: set[asyncio.Task[None]] = set()
        self._awaited = False  # somebody is waiting for a seat
        self._practised = False  # a person has played a round through since sitting down
        self._ask()

    @property
    def people(self) -> int:
        return len(self.sitting.players)

    @property
    def keeps_others_waiting(self) -> bool:
        return self.people > 1 or self._awaited

    def set_awaited(self, awaited: bool) -> None:
        """Someone who plays alone is on the clock only while another waits for a seat."""
        if awaited == self._awaited:
            return
        self._awaited = awaited
        if awaited:
            self.run_clocks(self._running)
        for seat in self._asked:
            if seat in self.clocks and not self._seconds_for(seat):
                self.clocks.pop(seat).stop()
            self._wind_clock(seat)

    def deal(self) -> None:
        sitting = self.sitting
        game, seats, _, seed = sitting.plan
        sitting.number += 1
        for number, seat in enumerate(sitting.seats):
            if seat.purse < SMALLEST_STAKE:
                seat.purse = STARTING_PURSE
                self.on_note(Note("top_up", seat.name, number))
        deal = game.deal(seats, sitting.carry, Shuffler(seed, sitting.number))
        purses = [seat.purse for seat in sitting.seats]
        self.begin(Round.begin(game, deal, purses), practice=seed is not None or sitting.passing)

    def begin(self, played: Round, practice: bool) -> None:
        """Put a round on the table: a new one, or an earlier position to practise from."""
        sitting = self.sitting
        sitting.round, sitting.practice, sitting.round_id = played, practice, new_id()
        self._forget(*self._asked)
        self._changed(0, past=bool(played.moves))

    def accepts(self, seat: int, revision: int) -> bool:
        """Was the seat's present decision already open at that revision?"""
        return seat in self._asked and self._asked[seat] <= revision

    def submit(self, seat: int, action: Action, revision: int) -> bool:
        """False if the action came too late to mean anything. An illegal one is refused."""
        before = self.sitting.round
        if before is None or not self.accepts(seat, revision):
            return False
        self.sitting.round = before.after(seat, action)
        self._forget(seat)
        self._changed(len(before.steps))
        return True

    def run(self, running: bool) -> None:
        """Start or stop the bots and the clocks."""
        self._running = running
        self.run_clocks(running)
        for seat in self._asked:
            self._prompt(seat)

    def run_clocks(self, running: bool) -> None:
        self._clocks_running = running
        for clock in self.clocks.values():
            clock.run(running)

    def stand_in(self, seat: int, wanted: bool) -> None:
        if wanted != (seat in self.stand_ins):
            self.stand_ins ^= {seat}
            if seat in self._asked:
                self._prompt(seat)
            self.on_note(None)

    def abandon(self) -> None:
        """Before the store closes."""
        self.run(False)
        for task in self._tasks:
            task.cancel()

    def save(self, *, release: bool = False, along: dict[str, Write] | None = None) -> Future[None]:
        sitting = self.sitting
        write: Write = partial(tables.discard, table_id=sitting.id)
        disposable = sitting.passing or sitting.code or sitting.plan.seed is not None
        if sitting.unfinished or not (release and disposable):
            player = tables.SHARED if sitting.code else next(iter(sitting.players.values()))
            owner = None if release else self.store.owner.id
            write = partial(tables.save, owner=owner, player=player, table=sitting.saved())
        return self.store.write({sitting.id: write, **(along or {})})

    def _changed(self, start: int, past: bool = False) -> None:
        sitting = self.sitting
        assert sitting.round
        self.revision += 1
        self._ask()
        outcome, payment = sitting.round.outcome, {}
        if outcome:
            sitting.carry = outcome.carry
            self._practised |= any(sitting.names[seat] for seat, _ in sitting.round.moves)
            for seat, result in zip(sitting.seats, outcome.results, strict=True):
                seat.purse += 0 if sitting.practice else result.payment
        if outcome and not outcome.void:
            payment[sitting.round_id] = partial(
                ledger.settle,
                uid=sitting.round_id,
                finished=datetime.now(UTC).isoformat(timespec="seconds"),
                record=sitting.record(),
                players=sitting.players,
            )
        self._spawn(self._after_saving(self.save(along={**payment}), paid=bool(payment)))
        self.on_steps(start, past)

    async def _after_saving(self, saving: Future[None], paid: bool) -> None:
        trouble, revision, sitting = self.store.trouble, self.revision, self.sitting
        await asyncio.shield(asyncio.wrap_future(saving))
        if bool(trouble) != bool(self.store.trouble):
            self.on_note(None)
        # Another copy of the program may have played from the same purse meanwhile.
        for seat in [seat for seat in sitting.seats if paid and seat.key and not sitting.code]:
            reading = self.store.read_or_refuse(ledger.purse, seat.key, sitting.plan.game.id)
            try:
                stored = await asyncio.wrap_future(reading)
            except Refusal:
                return
            if (
                revision == self.revision
                and not self.store.trouble
                and seat.purse >= SMALLEST_STAKE
            ):
                seat.purse = stored.chips

    def _ask(self) -> None:
        to_act = self.sitting.round.state.to_act if self.sitting.round else ()
        self._forget(*self._asked.keys() - to_act)
        for seat in to_act:
            if seat not in self._asked:
                self._asked[seat] = self.revision
                self._prompt(seat)

    def _forget(self, *seats: int) -> None:
        for seat in seats:
            self._asked.pop(seat, None)
            self._overdue.discard(seat)
            if seat in self.clocks:
                self.clocks.pop(seat).stop()
            if seat in self._thinking:
                self._thinking.pop(seat).cancel()

    def _prompt(self, seat: int) -> None:
        """Have whoever now speaks for the seat decide. A decision keeps one clock throughout."""
        sitting, revision = self.sitting, self._asked[seat]
        if seat in self._thinking:
            if self._running and seat in self._overdue:
                return
            self._thinking.pop(seat).cancel()
        if not self._running or not sitting.round:
            return
        is_bot = not sitting.seats[seat].name
        if is_bot or seat in self.stand_ins | self._overdue:
            prompt = is_bot or self.hurry or seat in self._overdue
            thinking = self._think(sitting.round, seat, revision, 0 if prompt else STAND_IN_PAUSE)
            self._thinking[seat] = self._spawn(thinking)
        self._wind_clock(seat)

    def _seconds_for(self, seat: int) -> float:
        """0 for no limit. Someone alone may read for as long as they like before a first bet."""
        played = self.sitting.round
        if not played or not self.sitting.seats[seat].name:
            return 0
        by_the_rules = played.game.clock(played.view(seat))
        if self.keeps_others_waiting:
            return by_the_rules or TURN_SECONDS
        return by_the_rules if self._practised else 0

    def _wind_clock(self, seat: int) -> None:
        if seat not in self.clocks and (seconds := self._seconds_for(seat)):
            self.clocks[seat] = Clock(seconds, partial(self._time_out, seat), self._clocks_running)

    def _time_out(self, seat: int) -> None:
        sitting = self.sitting
        assert sitting.round
        # A countdown that is part of the rules may simply be left to run out.
        if seat not in self.stand_ins:
            if not sitting.plan.game.clock(sitting.round.view(seat)):
                self.stand_ins.add(seat)
            self.on_note(Note("timed_out", sitting.seats[seat].name, seat))
        if seat in self._thinking:
            self._thinking.pop(seat).cancel()
        self._overdue.add(seat)
        self._prompt(seat)

    async def _think(self, played: Round, seat: int, revision: int, pause: float) -> None:
        await asyncio.sleep(pause)
        view, sitting = played.view(seat), self.sitting
        action = view.game.cautious(view) if sitting.seats[seat].name else None
        seed, moves = sitting.plan.seed, sum(move.seat == seat for move in played.moves)
        rng = Random(None if seed is None else f"{seed}/{sitting.number}/{seat}/{moves}")
        try:
            action = action or await self.thinker.think(bots.choose, view, sitting.level, rng)
            view.game.check(view, action)
        except Exception:  # a table must not wait for ever on a bot with a fault
            logging.getLogger(__name__).exception("A bot failed")
            action = view.legal[-1]
        del self._thinking[seat]
        self.submit(seat, action, revision)

    def _spawn(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        # An empty context, or the task would belong to whichever app's key press caused it.
        task = asyncio.get_running_loop().create_task(work, context=Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task
