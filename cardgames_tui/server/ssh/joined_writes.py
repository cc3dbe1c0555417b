"""Fewer system calls for each frame that goes over SSH."""

import asyncio
from typing import Any


class JoinedWrites:
    """Stands in for a socket's transport, and sends what one turn of the event loop wrote at once.

    asyncssh writes an empty packet before each real one, and a write costs as much as encrypting
    a whole frame several times over.
    """

    def __init__(self, socket: asyncio.Transport) -> None:
        self._socket = socket
        self._waiting = bytearray()

    def write(self, data: bytes) -> None:
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self._flush)
        self._waiting += data

    def get_write_buffer_size(self) -> int:
        in_socket = 0 if self._socket.is_closing() else self._socket.get_write_buffer_size()
        return len(self._waiting) + in_socket

    def close(self) -> None:
        self._flush()
        self._socket.close()

    def _flush(self) -> None:
        data, self._waiting = self._waiting, bytearray()
        if data and not self._socket.is_closing():
            self._socket.write(data)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._socket, name)
