"""One SSH connection: who is on it, and the one session that it may open."""

import asyncio
from typing import TYPE_CHECKING

import asyncssh

from cardgames_tui.server.visitor import Visitor

if TYPE_CHECKING:
    from cardgames_tui.server.server import Server


class SshConnection(asyncssh.SSHServer):
    """asyncssh refuses forwarding, SFTP and the like unless a method here allows it. None does."""

    def __init__(self, house: "Server") -> None:
        self._house = house
        self._key: str | None = None
        self._has_session = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection, house = conn, self._house
        self.address: str = conn.get_extra_info("peername")[0]
        seconds = house.limits.login_seconds
        late = house.words("no.login_time", seconds=seconds)
        self._deadline = asyncio.get_running_loop().call_later(seconds, self.shut, late)
        if refusal := house.let_in(self):
            # Not at once: before the version line, a client would take it for noise.
            asyncio.get_running_loop().call_soon(self.shut, house.words.refusal(refusal))

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        self._house.see_out(self)

    def shut(self, reason: str) -> None:
        self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, reason)

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # Also called when a client only asks about a key. Whichever attempt succeeds has set this
        # last, so nobody becomes the owner of a key that they merely named.
        self._key = key.get_fingerprint()
        admitted = self._house.admitted
        return admitted is None or bool(
            admitted.validate(key, self.address, self.address) is not None
        )

    def kbdint_auth_supported(self) -> bool:
        return self._house.admitted is None

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """Clients try this after their keys. It asks nothing, and lets in a guest."""
        self._key = None
        return True

    def session_requested(self) -> Visitor | bool:
        if self._has_session:
            return False
        self._has_session = True
        return Visitor(
            self._house, self._connection, self._key, self.address, self._deadline.cancel
        )
