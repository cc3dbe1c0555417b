"""Running bots away from the event loop."""

import os
from random import Random

import pytest

from cardgames_tui.controller.bot_runner import BotRunner, Worker, in_process
from cardgames_tui.rules.refusal import Refusal
from tests.support.positions import stacked


async def test_busy_bots_answer_without_search():
    runner, view = BotRunner(most_deep=0), stacked("tenhalf").view(0)
    assert await runner.think(lambda view, level, rng: level, view, "hard", Random()) == "normal"
    assert await BotRunner().think(lambda view, level, rng: level, view, "hard", Random()) == "hard"


async def test_a_bots_process_that_dies_is_replaced():
    worker = Worker(in_process)
    first = await worker.do(os.getpid)
    with pytest.raises(Refusal, match="busy"):
        await worker.do(os._exit, 1)
    assert await worker.do(os.getpid) not in (first, os.getpid())
    worker.close()
