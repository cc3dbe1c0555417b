import io

import pyte
import pytest
from rich.color import ColorSystem
from rich.console import Console

from cardgames_tui.ui.drawing.canvas import as_output, as_strip
from tests.support.rooms import playing, request


def cells(output):
    screen = pyte.Screen(80, 24)
    pyte.Stream(screen).feed(output)
    return [[screen.buffer[y][x] for x in range(80)] for y in range(24)]


@pytest.mark.parametrize(
    ("depth", "name"), [(ColorSystem.EIGHT_BIT, "256"), (ColorSystem.STANDARD, "standard")]
)
async def test_changes_drawn_directly_look_the_same_as_through_textual(lobby, depth, name):
    async with playing(lobby, request("doudizhu", seed=7), language="zh") as player:
        await player.turn()
        before = player.canvas.rows
        await player.press("3", "f3", "f3", "f3")
        rows = player.canvas.rows
    console = Console(file=io.StringIO(), color_system=name, force_terminal=True)
    direct = "\r\n".join(as_strip(row, depth).render(console) for row in before)
    direct += "".join(as_output(before[y], row, y, depth) for y, row in enumerate(rows))
    assert cells(direct) == cells("\r\n".join(as_strip(row, depth).render(console) for row in rows))
