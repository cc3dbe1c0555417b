import io

import pyte
import pytest
from rich.color import ColorSystem
from rich.console import Console

from cardgames_tui.ui.drawing.canvas import Canvas, as_output, as_strip
from cardgames_tui.ui.drawing.layer import Layer
from cardgames_tui.ui.drawing.themes import MONOCHROME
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


@pytest.mark.parametrize("game", ["doudizhu", "threecard", "niuniu"])
async def test_a_kept_felt_looks_the_same_as_a_freshly_painted_one(lobby, game):
    async with playing(lobby, request(game, seed=7)) as player:
        await player.turn()
        for key in ("3", "right", "space", "left", "f3", "h", "tab", "enter", "right", "f3"):
            await player.press(key)
            kept = player.screen._painted()
            player.screen._felt = Layer()
            fresh = player.screen._painted()
            assert (kept.rows, kept.hits) == (fresh.rows, fresh.hits), key


def test_painting_over_a_shared_row_leaves_the_other_canvas_alone():
    picture, canvas = Canvas(4, 1, MONOCHROME, False), Canvas(4, 2, MONOCHROME, False)
    picture.put(0, 0, "abcd", MONOCHROME.text)
    canvas.stamp(0, 1, picture)
    canvas.put(1, 1, "X", MONOCHROME.text)
    assert (str(picture), str(canvas)) == ("abcd", "\naXcd")
