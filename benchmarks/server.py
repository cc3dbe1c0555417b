"""Visitors playing real rounds at a key a second, on a server of our own on loopback.

Each presses →, H, Enter and F3 in turn, so it plays by hints. Animations send output of their own,
so only F3 is timed: it switches the language, redraws most of the screen, and can't be mistaken.
The screens are emulated after the run, so that emulating them delays nobody.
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
from benchmarks.programs import CARDGAMES
from benchmarks.screen import COLUMNS, LINES, Screen
from cardgames_tui.store import paths

SECONDS = int(os.environ.get("PLAY_SECONDS", "60"))
GAMES = ("doudizhu", "niuniu", "doudizhu", "zhajinhua", "doudizhu", "tenhalf", "threecard")
F3 = b"\x1bOR"
KEYS = (b"\x1b[C", b"h", b"\r", F3)


class Visitor(asyncssh.SSHClientSession):
    """A client that keeps what it is sent, and when it pressed F3."""

    def __init__(self):
        self.screen, self.received, self.switches = Screen(), 0, []

    def connection_made(self, chan):
        self.channel = chan

    def data_received(self, data, datatype):
        self.received += len(data)
        self.screen.add(data)

    def shown_at(self, words, since=0.0):
        return self.screen.first_moment(lambda text: words in text, since)

    async def sees(self, words):
        """Returns the moment that they were on the screen."""
        async with asyncio.timeout(30):
            while (moment := self.shown_at(words)) is None:
                await asyncio.sleep(0.02)
        return moment

    def switch_times(self):
        """In milliseconds. The key bar names the language that is not in use."""
        for pressed, offered in zip(self.switches, cycle(["English", "中文"])):
            drawn = self.shown_at(offered, since=pressed)
            if drawn is None:
                raise TimeoutError(f"no {offered!r} on:\n{self.screen.text}")
            yield 1000 * (drawn - pressed)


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
    """The connection, the visitor, and the milliseconds that it took to reach a table."""
    began = time.perf_counter()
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
    options = {"term_type": "xterm-256color", "term_size": (COLUMNS, LINES), "encoding": None}
    _, visitor = await connection.create_session(Visitor, game, **options)
    return connection, visitor, 1000 * (await visitor.sees("Round") - began)


async def press_keys(visitor, rng):
    start = rng.randrange(len(KEYS))
    await asyncio.sleep(rng.random())
    for number in range(start, start + SECONDS):
        key = KEYS[number % len(KEYS)]
        if key == F3:
            visitor.switches.append(time.perf_counter())
        visitor.channel.write(key)
        await asyncio.sleep(rng.uniform(0.8, 1.2))


async def output_stopped(visitors):
    before = None
    while (received := sum(visitor.received for visitor in visitors)) != before:
        before = received
        await asyncio.sleep(1)


def rounds_played():
    with closing(sqlite3.connect(paths.data_folder() / "cardgames.db")) as database:
        return database.execute("SELECT count(*) FROM rounds").fetchone()[0]


async def crowd(count):
    with serving() as (pid, port):
        await asyncio.sleep(1)
        empty, earlier = megabytes(pid), rounds_played()
        visits = [await arrive(port, GAMES[number % len(GAMES)]) for number in range(count)]
        connections, visitors, arrivals = zip(*visits, strict=True)
        cpu = cpu_seconds(pid)
        await asyncio.gather(*(press_keys(v, Random(n)) for n, v in enumerate(visitors)))
        load, each = (cpu_seconds(pid) - cpu) / SECONDS, (megabytes(pid) - empty) / count
        await output_stopped(visitors)
        rounds = rounds_played() - earlier
        for connection in connections:
            connection.close()
    times = [milliseconds for visitor in visitors for milliseconds in visitor.switch_times()]
    report(
        f"{count} visitors: key to screen, p99",
        f"{percentile(times, 0.99):.0f} ms",
        f"median {percentile(times, 0.5):.0f} ms; {each:.2f} MB each; {load:.0%} of a core; "
        f"{rounds} rounds; connect to table {percentile(arrivals, 0.5):.0f} ms",
    )


async def churn():
    async def visit(number):
        connection, visitor, _ = await arrive(port, GAMES[number % len(GAMES)])
        visitor.channel.write(b"\r\r" + F3)
        await visitor.sees("English")
        connection.close()

    with serving() as (pid, port):
        sizes = []
        for start in range(0, 1000, 10):
            await asyncio.gather(*map(visit, range(start, start + 10)))
            sizes.append(megabytes(pid))
        note = f"{max(sizes[10:20]):.0f} MB over visits 100–200; "
        note += f"{max(sizes[50:60]):.0f} MB over 500–600"
        report("Peak memory over visits 900–1,000", f"{max(sizes[90:]):.0f} MB", note)
        _, idler, _ = await arrive(port, "threecard")
        await asyncio.sleep(2)
        before = idler.received
        await asyncio.sleep(5)
        report("Sent by an idle table in 5 s", f"{idler.received - before} B")


async def main():
    for count in os.environ.get("VISITORS", "20 100 200").split():
        await crowd(int(count))
    await churn()


if __name__ == "__main__":
    asyncio.run(main())
