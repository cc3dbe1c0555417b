"""Who is on the server, and whether there is room for another."""

import ipaddress
from typing import Protocol

from cardgames_tui.rules.refusal import Refusal
from cardgames_tui.server.limits import Limits
from cardgames_tui.server.transport import Connection

SPARE_CONNECTIONS = 8  # beyond twice the visitors, so that a full server can still say so


class Member(Protocol):
    """As much of a `Visitor` as the roster needs."""

    @property
    def address(self) -> str: ...

    def end(self, reason: Refusal | None) -> None: ...


class Roster:
    """The open connections and the visitors, with one visitor for each identity."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._connections: set[Connection] = set()
        self._visitors: dict[str, Member] = {}
        self._closed = False

    @property
    def connections(self) -> list[Connection]:
        return list(self._connections)

    def add_connection(self, connection: Connection) -> Refusal | None:
        """Says why it must be shut, if so. This bounds those that never become visitors."""
        present = [other.address for other in self._connections]
        self._connections.add(connection)
        return self._no_room(connection.address, present, times=2, spare=SPARE_CONNECTIONS)

    def remove_connection(self, connection: Connection) -> None:
        self._connections.discard(connection)

    def admit(self, visitor: Member, key: str) -> None:
        """Raises the reason if they can't come in."""
        if self._closed:
            raise Refusal("closing")
        present = [other.address for held, other in self._visitors.items() if held != key]
        if refusal := self._no_room(visitor.address, present):
            raise refusal
        self._take_over(visitor, key)

    def change_key(self, visitor: Member, old: str, new: str) -> None:
        """A visitor who is already in has turned out to be someone else."""
        self.remove(visitor, old)
        self._take_over(visitor, new)

    def remove(self, visitor: Member, key: str) -> None:
        if self._visitors.get(key) is visitor:
            del self._visitors[key]

    def close(self) -> None:
        """End every visit, and admit nobody else."""
        self._closed = True
        for visitor in list(self._visitors.values()):
            visitor.end(Refusal("closing"))

    def _take_over(self, visitor: Member, key: str) -> None:
        """The newer visitor wins, since the older may be a link that has died."""
        if older := self._visitors.get(key):
            older.end(Refusal("replaced"))
        self._visitors[key] = visitor

    def _no_room(
        self, address: str, present: list[str], times: int = 1, spare: int = 0
    ) -> Refusal | None:
        """Each limit is stretched to so many `times` its figure, and `spare` more."""
        limits = self._limits
        is_local = ipaddress.ip_address(address).is_loopback
        per_address = limits.from_this_machine if is_local else limits.per_address
        if len(present) >= times * limits.visitors + spare:
            return Refusal("room_full", most=limits.visitors)
        if present.count(address) >= times * per_address + spare:
            return Refusal("address_full", most=per_address)
        return None
