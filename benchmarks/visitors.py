"""A server of our own on loopback, and visitors who reach it over SSH or a WebSocket."""

import asyncio
import os
import re
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import aiohttp
import asyncssh

from benchmarks.programs import CARDGAMES
from benchmarks.screen import COLUMNS, LINES, Screen

ARRIVAL_SECONDS = 60


class Room(NamedTuple):
    pid: int
    ssh_port: int
    web_port: int | None
    home: Path

    def rounds_played(self):
        with closing(sqlite3.connect(next(self.home.rglob("cardgames.db")))) as database:
            return database.execute("SELECT count(*) FROM rounds").fetchone()[0]


class TurnedAway(Exception):
    pass


@contextmanager
def serving(checkout, most_visitors, web=False):
    flags = ["--port", "0", "--max-visitors", str(most_visitors), *(["--web", "0"] if web else [])]
    with tempfile.TemporaryDirectory() as home:
        log = Path(home, "log")
        environment = {**os.environ, "PYTHONPATH": str(checkout.path), "CARDGAMES_HOME": home}
        with (
            log.open("w") as output,
            subprocess.Popen(
                [CARDGAMES, "serve", *flags], stdout=output, env=environment
            ) as server,
        ):
            try:
                while "Ctrl" not in (banner := log.read_text()):
                    assert server.poll() is None, banner
                    time.sleep(0.1)
                web_port = int(re.search(r"http://\S+:(\d+)", banner)[1]) if web else None
                yield Room(server.pid, int(re.search(r":(\d+)", banner)[1]), web_port, Path(home))
            finally:
                server.terminate()


class Visitor:
    """Keeps what it is sent, and when it pressed each key."""

    def __init__(self):
        self.screen, self.received, self.presses = Screen(), 0, []
        self._at_table = asyncio.get_running_loop().create_future()

    async def arrive(self, room, game):
        """Returns the milliseconds that it took to reach a table."""
        began = time.perf_counter()
        await self.connect(room, game)
        async with asyncio.timeout(ARRIVAL_SECONDS):
            if not await self._at_table:
                raise TurnedAway
        return 1000 * (time.perf_counter() - began)

    def take(self, data):
        self.received += len(data)
        self.screen.add(data)
        if not self._at_table.done() and b"Round" in data:
            self._at_table.set_result(True)

    def link_closed(self):
        if not self._at_table.done():
            self._at_table.set_result(False)

    async def press(self, key):
        self.presses.append(time.perf_counter())
        await self.send(key)


class SshVisitor(Visitor, asyncssh.SSHClientSession):
    async def connect(self, room, game):
        self._connection = await asyncssh.connect(
            "127.0.0.1",
            room.ssh_port,
            username="v",
            client_keys=[asyncssh.generate_private_key("ssh-ed25519")],
            known_hosts=None,
            config=None,
            agent_path=None,
        )
        options = {"term_type": "xterm-256color", "term_size": (COLUMNS, LINES), "encoding": None}
        self._channel, _ = await self._connection.create_session(lambda: self, game, **options)

    def data_received(self, data, datatype):
        self.take(data)

    def connection_lost(self, exc):
        self.link_closed()

    async def send(self, key):
        self._channel.write(key)

    async def leave(self):
        self._connection.close()


class WebVisitor(Visitor):
    async def connect(self, room, game):
        origin = f"http://127.0.0.1:{room.web_port}"
        query = {"path": f"/play/{game}", "columns": COLUMNS, "lines": LINES}
        self._session = aiohttp.ClientSession()
        self._socket = await self._session.ws_connect(
            f"{origin}/socket", params=query, origin=origin
        )
        self._reading = asyncio.create_task(self._read())

    async def _read(self):
        async for message in self._socket:
            if message.type is aiohttp.WSMsgType.BINARY:
                self.take(message.data)
        self.link_closed()

    async def send(self, key):
        await self._socket.send_bytes(key)

    async def leave(self):
        await self._session.close()
