"""A resumed round and the purse that it is played from."""

import pytest

from cardgames_tui.rules.values import Action
from cardgames_tui.store import ledger
from tests.support.positions import after, stacked
from tests.support.sitters import purse, sit


def set_chips(lobby, game, chips):
    row = ("local", game, chips, *[0] * 9)
    insert = f"REPLACE INTO purses VALUES ({', '.join('?' * len(row))})"
    lobby.store.attempt(lambda database: database.execute(insert, row)).result()


@pytest.mark.parametrize(("chips", "most"), [(45, 40), (10, 30), (5000, 100)])
async def test_a_resumed_round_shows_and_stakes_todays_purse(lobby, chips, most):
    before = await sit(lobby, "threecard")
    before.act("raise")
    before.act("raise")
    before.chair.leave()
    set_chips(lobby, "threecard", chips)
    again = await sit(lobby, "threecard")
    assert {frame.purses for frame in again.frames} == {(chips,)}
    while Action("raise") in again.view.legal:
        again.act("raise")
    assert again.view.board.stakes == (most,)
    paid = await again.finish()
    assert again.frames[-1].purses == (chips + paid,)
    assert purse(lobby, "threecard") == ledger.Purse(chips).after(paid)


def test_a_richer_purse_does_not_rewrite_an_all_in_duel():
    dealt = stacked("zhajinhua", "KKK", "AAA", "QQQ", first=2, purses=[1000, 25, 1000])
    played = after(dealt, "raise 20, challenge 0")
    assert played.with_purse(1, 900).state == played.state
