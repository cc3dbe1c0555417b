"""A server's memory over a thousand short visits, and what it sends to an idle one."""

import asyncio

from benchmarks.measure import megabytes, report
from benchmarks.programs import THIS
from benchmarks.server import GAMES
from benchmarks.visitors import SshVisitor, TurnedAway, WebVisitor, serving


async def visit(room, number):
    visitor = WebVisitor() if number % 2 else SshVisitor()
    try:
        await visitor.arrive(room, GAMES[number % len(GAMES)])
    except TurnedAway:  # arrivals alone can keep a server too busy for more
        await visitor.leave()
        await asyncio.sleep(1)
        return await visit(room, number)
    await visitor.press(b"\r\r")
    await asyncio.sleep(0.3)
    return await visitor.leave()


async def main():
    with serving(THIS, 200, web=True) as room:
        sizes = []
        for start in range(0, 1000, 10):
            await asyncio.gather(*(visit(room, number) for number in range(start, start + 10)))
            sizes.append(megabytes(room.pid))
        note = f"{max(sizes[10:20]):.0f} MB over visits 100–200; "
        note += f"{max(sizes[50:60]):.0f} MB over 500–600"
        report("Peak memory over visits 900–1,000", f"{max(sizes[90:]):.0f} MB", note)
        idler = SshVisitor()
        await idler.arrive(room, "threecard")
        await asyncio.sleep(4)
        before = idler.received
        await asyncio.sleep(5)
        report("Sent by an idle table in 5 s", f"{idler.received - before} B")
        await idler.leave()


if __name__ == "__main__":
    asyncio.run(main())
