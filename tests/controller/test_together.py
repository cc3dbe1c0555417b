"""Nobody loses a seat, a turn or a purse through no fault of their own."""

import asyncio

import pytest

from cardgames_tui.controller import shared_table, turns
from cardgames_tui.rules.values import Action
from cardgames_tui.store import ledger
from tests.support.positions import after, stacked
from tests.support.rooms import person, until
from tests.support.sitters import Sitter, gather, join, purse, sit


@pytest.fixture(autouse=True)
def no_pause_for_stand_ins(monkeypatch):
    monkeypatch.setattr(turns, "STAND_IN_PAUSE", 0)


async def come_back(lobby, key):
    return Sitter(await lobby.join(person(key, name=key), lobby.last_table(key)))


async def test_a_dropped_link_keeps_the_rest_of_its_clock(lobby):
    ann, bob = await gather(lobby, "tenhalf", "AB")
    ann.chair.leave(dropped=True)
    await asyncio.sleep(0.2)
    assert (bob.view.to_act, bob.view.hands[0], bob.chair.away) == ((0,), (), {0})
    back = await come_back(lobby, "A")
    assert await back.turn()
    assert 0 < back.chair.seconds_left < turns.TURN_SECONDS - 0.19


async def test_a_bot_stands_in_for_a_dropped_link_once_the_clock_runs_out(lobby, monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 0.1)
    ann, bob = await gather(lobby, "tenhalf", "AB")
    ann.chair.leave(dropped=True)
    await until(lambda: bob.view.hands[0])
    assert [note.kind for note in bob.notes[-2:]] == ["drops", "timed_out"]


async def test_a_seat_survives_a_redeal(lobby):
    ann, bob, cat = await gather(lobby, "doudizhu", "ABC")
    ann.act("pass")
    ann.chair.leave(dropped=True)
    await join(lobby, bob, "D")
    bob.act("pass")
    cat.act("pass")
    back = await come_back(lobby, "A")
    assert (back.frames[-1].number, back.chair.seats, len(back.view.known(0))) == (2, (0,), 17)


async def test_the_next_deal_waits_a_while_for_a_dropped_link(lobby, monkeypatch):
    ann, bob = await gather(lobby, "tenhalf", "AB")
    ann.act("pass")
    bob.act("pass")
    bob.chair.leave(dropped=True)
    ann.chair.next_round()
    assert (ann.frames[-1].number, ann.chair.not_ready) == (1, ["B"])
    (await come_back(lobby, "B")).chair.next_round()
    assert (ann.frames[-1].number, ann.frames[-1].names) == (2, ("A", "B"))


async def test_a_link_that_stays_down_gives_up_its_seat_between_rounds(lobby, monkeypatch):
    monkeypatch.setattr(shared_table, "NEXT_ROUND_SECONDS", 0.05)
    ann, bob = await gather(lobby, "tenhalf", "AB")
    ann.act("pass")
    bob.act("pass")
    bob.chair.leave(dropped=True)
    ann.chair.next_round()
    await until(lambda: ann.frames[-1].number == 2)
    assert ann.frames[-1].names == ("A", "")


@pytest.mark.parametrize("restart", [False, True])
async def test_a_table_that_has_not_dealt_waits_for_its_people(lobbies, restart):
    lobby = lobbies()
    ann, bob = await gather(lobby, "doudizhu", "AB")
    if restart:
        lobby.close()
        lobby = lobbies()
        await lobby.restore_shared()
    else:
        ann.chair.leave(dropped=True)
        bob.chair.leave(dropped=True)
    cat = await join(lobby, ann, "C")
    assert (cat.chair.gathering.names, cat.frames) == (("A", "B", "C"), [])
    assert lobby.missing_at(ann.chair.code) == ["A", "B"]
    await come_back(lobby, "B")
    assert (await come_back(lobby, "A")).frames[-1].names == ("A", "B", "C")


async def test_a_table_that_everyone_left_before_dealing_is_gone(lobbies):
    first = lobbies()
    [ann] = await gather(first, "doudizhu", "A")
    ann.chair.leave()
    first.close()
    second = lobbies()
    await second.restore_shared()
    assert second.listed() == []


async def test_someone_alone_is_on_the_clock_only_while_another_waits(lobby):
    [ann] = await gather(lobby, "tenhalf", "A")
    ann.chair.next_round()
    ann.chair.pause(True)
    assert (ann.chair.seconds_left, ann.chair.needed) == (None, False)
    bob = await join(lobby, ann, "B")
    ann.chair.pause(True)
    await asyncio.sleep(0.02)
    assert ann.chair.needed
    assert ann.chair.seconds_left < turns.TURN_SECONDS
    bob.chair.leave()
    assert ann.chair.seconds_left is None


async def test_an_idle_host_does_not_keep_a_newcomer_out(lobby, monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 0.05)
    [ann] = await gather(lobby, "tenhalf", "A")
    ann.chair.next_round()
    bob = await join(lobby, ann, "B")
    await until(lambda: bob.view.outcome)
    bob.chair.next_round()
    assert bob.chair.seats == (1,)


@pytest.mark.parametrize("text", ["niuniu", "niuniu variant=bid"])
async def test_the_countdown_starts_after_a_first_bet(lobby, text):
    sitter, clocks = await sit(lobby, text, seed=2), []
    while not any(clocks):
        clocks = []
        while await sitter.turn():
            clocks.append(sitter.chair.seconds_left)
            sitter.act()
        assert sitter.frames[-1].number > 1 or (clocks and not any(clocks))
        sitter.chair.next_round()
    assert all(9 < seconds <= 10 for seconds in clocks)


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


@pytest.mark.parametrize("other", ["niuniu variant=bid clock=599", "niuniu variant=base"])
async def test_a_visitor_cannot_dodge_a_deal_by_asking_for_other_rules(lobby, other):
    looked = await sit(lobby, "niuniu variant=bid clock=600", person("A"))
    looked.chair.leave(dropped=True)
    again = await sit(lobby, other, person("A"))
    assert again.view.hands == looked.view.hands
    assert (again.chair.notice.reason, again.chair.leftover) == ("finish_first", True)
    await again.finish()
    assert (await sit(lobby, other, person("A"))).chair.notice is None
