"""What all visitors share, however they connect."""

import asyncio
from contextvars import Context

from cardgames_tui.controller.lobby import Lobby
from cardgames_tui.server.garbage import GarbageCollector
from cardgames_tui.server.limits import Limits
from cardgames_tui.server.roster import Roster
from cardgames_tui.server.transport import Client, Transport
from cardgames_tui.server.visitor import Visitor
from cardgames_tui.text import Words

APPS_CLOSING_SECONDS = 5
HANG_UP_CHECKS, HANG_UP_CHECK_SECONDS = 20, 0.05


class Server:
    """Starts a `Visitor` in the one lobby for each client that a transport brings."""

    def __init__(self, lobby: Lobby, limits: Limits, words: Words) -> None:
        """`words` is the host's language, for messages that come before or outside a visit."""
        self.lobby, self.limits, self.words = lobby, limits, words
        self.roster = Roster(limits)
        self.collector = GarbageCollector()
        self.web_address = ""  # for invitations, once browsers can come
        self._visits: set[asyncio.Task[None]] = set()

    def start_visit(self, client: Client, transport: Transport) -> Visitor:
        visitor = Visitor(
            client, transport, self.lobby, self.limits, self.words, self.roster, self.collector
        )
        # A context of its own: Textual keeps the current app in a context variable.
        visit = asyncio.create_task(visitor.run(), context=Context())
        self._visits.add(visit)
        visit.add_done_callback(self._visits.discard)
        return visitor

    async def close(self) -> None:
        self.lobby.freeze()  # first, so that nobody's leaving sets a stand-in going
        self.roster.close()
        if self._visits:
            await asyncio.wait(self._visits, timeout=APPS_CLOSING_SECONDS)
        await self._let_clients_hang_up()
        for connection in self.roster.connections:
            connection.disconnect(self.words("no.closing"))
        self.lobby.close()

    async def _let_clients_hang_up(self) -> None:
        for _ in range(HANG_UP_CHECKS):
            if not self.roster.connections:
                return
            await asyncio.sleep(HANG_UP_CHECK_SECONDS)
