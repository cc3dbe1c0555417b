"""Visitors playing real rounds at a key a second, on a server of our own on loopback.

Each presses →, H, Enter and F3 in turn, so it plays by hints. Animations send output of their own,
so only F3 is timed: it switches the language, redraws most of the screen, and can't be mistaken.
"""

import asyncio
import os
import re
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager
from itertools import cycle
from random import Random

import asyncssh

from benchmarks.measure import cpu_seconds, megabytes, percentile, report
from cardgames_tui.store import paths
from tests.support.terminals import CARDGAMES

SECONDS = 60
GAMES = ("doudizhu", "niuniu", "doudizhu", "zhajinhua", "doudizhu", "tenhalf", "threecard")
F3 = b"\x1bOR"
KEYS = (b"\x1b[C", b"h", b"\r", F3)


class Visitor(asyncssh.SSHClientSession):
    received, _awaited = 0, None

    def data_received(self, data, datatype):
        self.received += len(data)
        if self._awaited and self._awaited[0] in data and not self._awaited[1].done():
            self._awaited[1].set_result(time.perf_counter())

    def expect(self, marker):
        self._awaited = marker.encode(), asyncio.get_running_loop().create_future()
        return asyncio.wait_for(self._awaited[1], 30)


@contextmanager
def serving():
    with subprocess.Popen(
        [CARDGAMES, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process.pid, int(re.search(r":(\d+)", process.stdout.readline())[1])
        finally:
            process.terminate()


async def arrive(port, game):
    keys = [asyncssh.generate_private_key("ssh-ed25519")]
    connection = await asyncssh.connect(
        "127.0.0.1",
        port,
        username="v",
        client_keys=keys,
        known_hosts=None,
        config=None,
        agent_path=None,
    )
    visitor = Visitor()
    seated = visitor.expect("Round")
    options = {"term_type": "xterm-256color", "term_size": (80, 24), "encoding": None}
    visitor.channel, _ = await connection.create_session(lambda: visitor, game, **options)
    await seated
    return connection, visitor


async def press_keys(visitor, rng, times):
    footers, start = cycle(["English", "中文"]), rng.randrange(len(KEYS))
    await asyncio.sleep(rng.random())
    for number in range(start, start + SECONDS):
        pause, key = (
            asyncio.create_task(asyncio.sleep(rng.uniform(0.8, 1.2))),
            KEYS[number % len(KEYS)],
        )
        drawn, began = key == F3 and visitor.expect(next(footers)), time.perf_counter()
        visitor.channel.write(key)
        if drawn:
            times.append(1000 * (await drawn - began))
        await pause


def rounds_played():
    with closing(sqlite3.connect(paths.data_folder() / "cardgames.db")) as database:
        return database.execute("SELECT count(*) FROM rounds").fetchone()[0]


async def crowd(count):
    with serving() as (pid, port):
        await asyncio.sleep(1)
        empty, earlier, visits, arrivals, times = megabytes(pid), rounds_played(), [], [], []
        for number in range(count):
            began = time.perf_counter()
            visits.append(await arrive(port, GAMES[number % len(GAMES)]))
            arrivals.append(1000 * (time.perf_counter() - began))
        cpu = cpu_seconds(pid)
        await asyncio.gather(*(press_keys(v, Random(n), times) for n, (_, v) in enumerate(visits)))
        load, each = (cpu_seconds(pid) - cpu) / SECONDS, (megabytes(pid) - empty) / count
        report(
            f"{count} visitors: key to screen, p99",
            f"{percentile(times, 0.99):.0f} ms",
            f"median {percentile(times, 0.5):.0f} ms; {each:.2f} MB each; {load:.0%} of a core; "
            f"{rounds_played() - earlier} rounds; "
            f"connect to table {percentile(arrivals, 0.5):.0f} ms",
        )
        for connection, _ in visits:
            connection.close()


async def churn():
    async def visit(number):
        connection, visitor = await arrive(port, GAMES[number % len(GAMES)])
        switched = visitor.expect("English")
        visitor.channel.write(b"\r\r" + F3)
        await switched
        connection.close()

    with serving() as (pid, port):
        sizes = []
        for start in range(0, 1000, 10):
            await asyncio.gather(*map(visit, range(start, start + 10)))
            sizes.append(megabytes(pid))
        note = f"{max(sizes[10:20]):.0f} MB over visits 100–200; "
        note += f"{max(sizes[50:60]):.0f} MB over 500–600"
        report("Peak memory over visits 900–1,000", f"{max(sizes[90:]):.0f} MB", note)
        _, idler = await arrive(port, "threecard")
        await asyncio.sleep(2)
        before = idler.received
        await asyncio.sleep(5)
        report("Sent by an idle table in 5 s", f"{idler.received - before} B")


async def main():
    for count in os.environ.get("VISITORS", "20 100 200").split():
        await crowd(int(count))
    await churn()


asyncio.run(main())
