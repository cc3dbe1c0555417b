"""Finding a table: a saved one, a new one, or one that other people have open."""

import secrets
from asyncio import wrap_future
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from cardgames_tui.controller.bot_runner import BotRunner
from cardgames_tui.controller.game_controller import GameController
from cardgames_tui.controller.members import TableMembers
from cardgames_tui.controller.plan import Plan, Request
from cardgames_tui.controller.session import Gathering, PlayerSession, gathering
from cardgames_tui.controller.state import Seat, TableState
from cardgames_tui.rules.cards import fold
from cardgames_tui.rules.game import AnyGame
from cardgames_tui.rules.refusal import Refusal
from cardgames_tui.store import ledger, tables
from cardgames_tui.store.record import Record
from cardgames_tui.store.settings import Settings
from cardgames_tui.store.store import Store
from cardgames_tui.store.tables import SavedTable

CODE_LETTERS = "ACDEFGHJKMNPQRTUVWXY34679"  # none that looks like another
CODE_LENGTH = 5
REJOIN_CODE_LENGTH = 12
MOST_SHARED_TABLES = 500


def new_code(length: int) -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(length))


def plain_code(typed: str) -> str:
    return "".join(filter(str.isalnum, fold(typed).upper()))


def is_rejoin_code(typed: str) -> bool:
    code = plain_code(typed)
    return len(code) == REJOIN_CODE_LENGTH and set(code) <= set(CODE_LETTERS)


class Person(NamedTuple):
    key: str
    settings: Settings


class Lobby:
    def __init__(self, store: Store, thinker: BotRunner) -> None:
        self.store, self.bots = store, thinker
        self.watchers: set[Callable[[], object]] = set()
        self._open: dict[str, TableMembers] = {}
        self._unsaved: dict[str, TableState] = {}  # closed while the store was in trouble

    @property
    def _shared(self) -> list[TableMembers]:
        return [company for company in self._open.values() if company.sitting.code]

    def listed(self) -> list[tuple[AnyGame, Gathering]]:
        return [(c.sitting.plan.game, gathering(c)) for c in self._shared if c.sitting.listed]

    def _host(self, sitting: TableState) -> TableMembers:
        self._unsaved.pop(sitting.id, None)
        company = TableMembers(GameController(sitting, self.store, self.bots), self._changed)
        self._open[sitting.id] = company
        return company

    def _changed(self, company: TableMembers) -> None:
        sitting = company.sitting
        if company.closed:
            self._open.pop(sitting.id, None)
            if self.store.trouble and not sitting.code:
                self._unsaved[sitting.id] = sitting
        if sitting.listed:
            for watcher in self.watchers:
                watcher()

    def _staked_at(self, key: str, game: str) -> TableMembers | None:
        """The shared table where a round of this game is being played from this purse."""
        for company in self._shared:
            sitting = company.sitting
            seated = sitting.plan.game.id == game and key in sitting.players.values()
            if seated and sitting.unfinished:
                return company
        return None

    async def _seat_for(self, person: Person, game: str) -> tuple[Seat, bool]:
        purse = await wrap_future(self.store.read_or_refuse(ledger.purse, person.key, game))
        return Seat(person.settings.name, person.key, purse.chips), not purse.rounds

    async def _saved(self, player: str) -> list[SavedTable]:
        stored = await wrap_future(
            self.store.read_or_refuse(tables.saved, self.store.owner, player)
        )
        held = [s.saved() for s in self._unsaved.values() if player in s.players.values()]
        return held + [saved for saved in stored if saved.id not in self._unsaved]

    async def _claim(self, saved: SavedTable) -> bool:
        claim = partial(tables.claim, owner=self.store.owner, table=saved)
        # When nothing can be written, reading on from the saved round still does no harm.
        return (
            saved.id in self._unsaved or await wrap_future(self.store.attempt(claim)) is not False
        )

    async def unfinished(self, key: str) -> list[AnyGame]:
        saved = await self._saved(key)
        sittings = [sitting for _, sitting in _readable(saved)]
        sittings += [c.sitting for c in self._shared if key in c.sitting.players.values()]
        return [sitting.plan.game for sitting in sittings if sitting.unfinished]

    async def play(self, person: Person, request: Request, second_name: str = "") -> PlayerSession:
        """Against bots: on with an unfinished round if the request allows it, or else a new one."""
        if staked := self._staked_at(person.key, request.game):
            return await self._sit_shared(staked, person, Refusal("finish_first"))
        wanted = request.plan(person.settings)
        self._close_solo(person.key)
        sitting, notice = await self._find_solo(person.key, request, wanted)
        seat, newcomer = await self._seat_for(person, request.game)
        if sitting is None:
            others = [Seat(second_name.format(number + 1)) for number in range(1, wanted.humans)]
            bots = [Seat() for _ in range(wanted.humans, wanted.seats)]
            sitting = TableState(wanted, [seat, *others, *bots])
        if sitting.id in self._unsaved:
            seat.purse = next(old.purse for old in sitting.seats if old.key)
        sitting.seats = [seat if old.key else old for old in sitting.seats]
        if sitting.round and sitting.unfinished and not sitting.practice:
            [own] = sitting.players  # the purse may have played at another table meanwhile
            sitting.round = sitting.round.with_purse(own, seat.purse)
        sitting.level = person.settings.level
        chair = self._sit_solo(sitting, person)
        chair.ranked = person.key != ledger.LOCAL_PLAYER
        chair.leftover = sitting.passing or sitting.plan != wanted
        chair.newcomer, chair.notice = newcomer and sitting.number == 1, notice
        return chair

    async def _find_solo(
        self, key: str, request: Request, wanted: Plan
    ) -> tuple[TableState | None, Refusal | None]:
        notice = None
        found = _readable([saved for saved in await self._saved(key) if saved.game == request.game])
        found.sort(key=lambda pair: (not pair[0].unfinished, pair[1].practice))
        fitting = [pair for pair in found if _fits(pair[1], request, wanted)]
        owed = [pair for pair in found if _has_told_something(pair[1])]
        ranked = key != ledger.LOCAL_PLAYER and wanted.seed is None
        if ranked and owed and not (fitting and fitting[0] in owed):
            # Otherwise a bad deal could be dodged by asking for other rules.
            fitting, notice = owed, Refusal("finish_first")
        for saved, sitting in fitting:
            if not saved.open_elsewhere and await self._claim(saved):
                return sitting, notice
            notice = Refusal("open_elsewhere")
        return None, notice

    def _close_solo(self, key: str) -> None:
        for company in list(self._open.values()):
            if not company.sitting.code and key in company.sitting.players.values():
                company.close()

    def _sit_solo(self, sitting: TableState, person: Person) -> PlayerSession:
        company = self._host(sitting)
        chair = PlayerSession(company, person.key, person.settings.name)
        company.admit(chair, None)
        if not sitting.unfinished:
            company.vote(person.key)
        return chair

    def practise(self, person: Person, record: Record, move: int) -> PlayerSession:
        """Play a recorded round again from one of its moves, against bots."""
        self._close_solo(person.key)
        played = record.round
        seats = [Seat(purse=purse) for purse in played.state.purses]
        seats[record.seat].name, seats[record.seat].key = person.settings.name, person.key
        sitting = TableState(
            Plan(played.game, len(seats)), seats, person.settings.level, passing=True
        )
        company = self._host(sitting)
        sitting.number = 1
        chair = PlayerSession(company, person.key, person.settings.name)
        company.admit(chair, None)
        company.table.begin(played.before(move), practice=True)
        chair.leftover = True
        return chair

    async def _owed(self, person: Person, game: str) -> PlayerSession | None:
        """A chair at the round that must be finished before this purse sits down with people."""
        if staked := self._staked_at(person.key, game):
            return await self._sit_shared(staked, person, Refusal("finish_first"))
        for saved, sitting in _readable(await self._saved(person.key)):
            begun = sitting.round and any(sitting.names[seat] for seat, _ in sitting.round.moves)
            if saved.game == game and begun and not (sitting.practice or saved.open_elsewhere):
                rules, seats, humans, _ = sitting.plan
                chair = await self.play(person, Request(game, rules.rules, seats, humans))
                chair.notice, chair.leftover = Refusal("finish_first"), True
                return chair
        return None

    async def open_shared(self, person: Person, request: Request, listed: bool) -> PlayerSession:
        if owed := await self._owed(person, request.game):
            return owed
        if len(self._shared) >= MOST_SHARED_TABLES:
            raise Refusal("busy")
        plan = request._replace(humans=1, seed=None).plan(person.settings)
        seat, newcomer = await self._seat_for(person, request.game)
        taken = {company.sitting.code for company in self._shared}
        while (code := new_code(CODE_LENGTH)) in taken:
            pass
        seats = [Seat() for _ in range(plan.seats)]
        company = self._host(TableState(plan, seats, person.settings.level, code, listed))
        company.table.run(True)
        return self._admit(company, person, seat, newcomer)

    def require_table(self, code: str) -> TableMembers:
        company = next((c for c in self._shared if c.sitting.code == plain_code(code)), None)
        if company is None:
            raise Refusal("no_table", code=plain_code(code)[:12])
        return company

    async def join(self, person: Person, code: str, watch: bool = False) -> PlayerSession:
        company = self.require_table(code)
        game, would_play = company.sitting.plan.game.id, not watch or company.seats_of(person.key)
        elsewhere = would_play and self._staked_at(person.key, game) is not company
        if elsewhere and (owed := await self._owed(person, game)):
            return owed
        return await self._sit_shared(company, person, watch=watch)

    def last_table(self, key: str) -> str | None:
        """The code of the table that this person's last connection was at, if it is still there."""
        return next((c.sitting.code for c in self._shared if key in c.dropped | c.players), None)

    def own_table(self, key: str) -> str | None:
        """The same, or else a table where a bot is finishing this person's round."""
        seated = (c.sitting for c in self._shared if c.seats_of(key) and c.sitting.unfinished)
        return self.last_table(key) or next((sitting.code for sitting in seated), None)

    def missing_at(self, code: str) -> list[str]:
        """The names of those whose links have dropped from that table."""
        company = self.require_table(code)
        seats = (*company.sitting.seats, *company.waiting.values())
        return [seat.name for seat in seats if seat.key in company.expected]

    async def _sit_shared(
        self,
        company: TableMembers,
        person: Person,
        notice: Refusal | None = None,
        watch: bool = False,
    ) -> PlayerSession:
        seat, newcomer = await self._seat_for(person, company.sitting.plan.game.id)
        if company.closed:
            raise Refusal("no_table", code=company.sitting.code)
        chair = self._admit(company, person, seat, newcomer, watch)
        chair.notice = notice or (None if watch or chair.plays else Refusal("table_full"))
        return chair

    def _admit(
        self, company: TableMembers, person: Person, seat: Seat, newcomer: bool, watch: bool = False
    ) -> PlayerSession:
        for other in self._shared:
            other.dropped.discard(person.key)
        if not company.sitting.unfinished:
            # A seat kept between rounds may be behind a purse that has played elsewhere since.
            for number in company.seats_of(person.key):
                company.sitting.seats[number].purse = seat.purse
        chair = PlayerSession(company, person.key, person.settings.name)
        chair.newcomer = newcomer
        company.admit(chair, None if watch else seat)
        return chair

    async def restore_shared(self) -> None:
        """After a restart, shared tables wait for their people as if every link had dropped."""
        for saved, sitting in _readable(await self._saved(tables.SHARED)):
            if not saved.open_elsewhere and await self._claim(saved):
                company = self._host(sitting)
                company.dropped = {*sitting.players.values(), *sitting.waiting}
                company.await_return()

    def freeze(self) -> None:
        for company in self._open.values():
            company.freeze()

    def close(self) -> None:
        self.freeze()
        self.bots.close()
        self.store.close()


def _fits(sitting: TableState, request: Request, wanted: Plan) -> bool:
    if sitting.unfinished:
        return request.admits(sitting.plan)
    return sitting.plan == wanted and wanted.seed is None and not sitting.passing


def _has_told_something(sitting: TableState) -> bool:
    """Does its player know anything of how an unfinished round that counts will go?"""
    if not sitting.round or not sitting.unfinished or sitting.practice:
        return False
    view = sitting.round.view(next(iter(sitting.players), 0))
    return bool(sitting.round.moves) or any(map(any, view.hands))


def _readable(saved: list[SavedTable]) -> list[tuple[SavedTable, TableState]]:
    """One that can't be read stays in the database, and keeps nobody from playing."""
    found = []
    for table in saved:
        try:
            found.append((table, TableState.restored(table)))
        except (Refusal, KeyError, TypeError):
            continue
    return found
