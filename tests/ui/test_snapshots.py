"""The most crowded tables at 80×24, as text. `UPDATE=1 make test` writes them anew."""

import os

import pytest

from cardgames_tui.store.record import Record
from tests.support import DATA
from tests.support.positions import after, game, random_round, stacked
from tests.support.rooms import playing

PLANE = ("333444555666777 89", "88999TTTJJJQQQKKK", "34567 8TJQK AAA 222 B")
CROWDED = {
    "twenty-card-play": (
        after(stacked("doudizhu", *PLANE, then="A2R"), "bid 3, play: 333444555666777 89A2R"),
        1,
    ),
    "six-seats": (random_round(game("tenhalf variant=banker"), 1, seats=6), 0),
    "niuniu": (random_round(game("niuniu"), 2), 0),
}


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", CROWDED)
async def test_snapshot(lobby, name, language):
    played, seat = CROWDED[name]
    names = ("Sixteen letters!", "八个汉字的长名字", *[""] * (played.state.seats - 2))
    async with playing(lobby, language=language) as player:
        await player.replay(Record(played, names, seat=seat))
        await player.press("end")
        text = player.text + "\n"
    file = DATA / f"{name}-{language}.txt"
    if os.environ.get("UPDATE"):
        file.write_text(text, "utf-8")
    assert text == file.read_text("utf-8")
