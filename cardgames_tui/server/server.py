"""What all visitors share: the lobby, the head count and the garbage collector."""

import asyncio
import gc
import ipaddress
from typing import TYPE_CHECKING

import asyncssh

from cardgames_tui.controller.lobby import Lobby
from cardgames_tui.rules.refusal import Refusal
from cardgames_tui.server.limits import Limits
from cardgames_tui.text import Words

if TYPE_CHECKING:
    from cardgames_tui.server.ssh.connection import SshConnection
    from cardgames_tui.server.visitor import Visitor

SPARE_CONNECTIONS = 8  # beyond twice the visitors, so that a full house can still say so
QUIET_SECONDS = 2
MOST_VISITS_UNCOLLECTED = 40
LONGEST_UNCOLLECTED_SECONDS = 600


class Server:
    def __init__(
        self,
        lobby: Lobby,
        limits: Limits,
        words: Words,
        admitted: asyncssh.SSHAuthorizedKeys | None,
    ) -> None:
        self.lobby, self.limits, self.words, self.admitted = lobby, limits, words, admitted
        self.public_name = ""
        self.last_input = 0.0
        self._doors: set[SshConnection] = set()
        self._visits: dict[str, Visitor] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._uncollected = 0
        self._closing = False

    def invitation(self, connection: asyncssh.SSHServerConnection) -> str:
        return f"ssh -t -p {connection.get_extra_info('sockname')[1]} {self.public_name}"

    def _refusal(self, address: str, present: list[str], slack: int = 1) -> Refusal | None:
        local = ipaddress.ip_address(address).is_loopback
        most = self.limits.from_this_machine if local else self.limits.per_address
        spare = SPARE_CONNECTIONS * (slack - 1)
        if len(present) >= slack * self.limits.visitors + spare:
            return Refusal("room_full", most=self.limits.visitors)
        if present.count(address) >= slack * most + spare:
            return Refusal("address_full", most=most)
        return None

    def let_in(self, door: "SshConnection") -> Refusal | None:
        """Bounds the connections that have not become visits, and may never."""
        refusal = self._refusal(door.address, [other.address for other in self._doors], slack=2)
        self._doors.add(door)
        return refusal

    def see_out(self, door: "SshConnection") -> None:
        self._doors.discard(door)

    def receive(self, visit: "Visitor", key: str) -> None:
        """One connection a key. The newer wins, since the older may be a link that has died."""
        others = [other.address for held, other in self._visits.items() if held != key]
        if refusal := Refusal("closing") if self._closing else self._refusal(visit.address, others):
            raise refusal
        if key in self._visits:
            self._visits[key].end(Refusal("replaced"))
        self._visits[key] = visit

    def change_key(self, visit: "Visitor", old: str, new: str) -> None:
        """A visitor who is already in has turned out to be someone else."""
        if self._visits.get(old) is visit:
            del self._visits[old]
        if new in self._visits:
            self._visits[new].end(Refusal("replaced"))
        self._visits[new] = visit

    def leave(self, visit: "Visitor") -> None:
        self._uncollected += 1
        if visit.profile and self._visits.get(visit.profile.key) is visit:
            del self._visits[visit.profile.key]

    def track(self, task: asyncio.Task[None]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def collect_garbage(self) -> None:
        """A full collection stops everyone, so it waits for a quiet moment if it can."""
        loop = asyncio.get_running_loop()
        gc.collect()
        gc.freeze()
        gc.set_threshold(700, 2, 10**9)
        collected = loop.time()
        while True:
            await asyncio.sleep(1)
            now, used = loop.time(), self._uncollected or self.last_input > collected
            quiet = self._uncollected and now - self.last_input > QUIET_SECONDS
            overdue = used and now - collected > LONGEST_UNCOLLECTED_SECONDS
            if quiet or overdue or self._uncollected >= MOST_VISITS_UNCOLLECTED:
                gc.collect()
                self._uncollected, collected = 0, now

    async def close(self) -> None:
        """Stop the tables first, so that nobody's leaving sets a stand-in going."""
        self._closing = True
        self.lobby.freeze()
        for visit in list(self._visits.values()):
            visit.end(Refusal("closing"))
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=5)
        for _ in range(20):  # let the clients take their goodbyes
            await asyncio.sleep(0.05 * bool(self._doors))
        for door in list(self._doors):
            door.shut(self.words("no.closing"))
        self.lobby.close()
