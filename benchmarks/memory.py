"""Memory after 100 and after 1,000 rounds at one 斗地主 table, on the real screen."""

import asyncio
from random import Random

from benchmarks.measure import megabytes, report
from cardgames_tui import bots
from cardgames_tui.controller.bot_runner import BotRunner
from cardgames_tui.controller.lobby import Lobby
from cardgames_tui.store import paths
from cardgames_tui.store.store import Store
from tests.support.rooms import playing, request


async def main():
    lobby, rng, sizes = Lobby(Store(paths.data_folder()), BotRunner()), Random(0), []
    async with playing(lobby, request("doudizhu"), level="normal") as player:
        for _ in range(1000):
            while await player.turn():
                player.scene.act(bots.choose(player.scene.view, "easy", rng))
            sizes.append(megabytes())
            player.app.top.dispatch("enter")
    lobby.close()
    note = f"{sizes[-1] / sizes[99] - 1:+.1%} on that after 100 ({sizes[99]:.1f} MB)"
    report("Memory after 1,000 rounds", f"{sizes[-1]:.1f} MB", note)


asyncio.run(main())
