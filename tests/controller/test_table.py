"""The controller, with no screen: saving, resuming, clocks and company."""

import asyncio
import os
from random import Random

import pytest

from cardgames_tui import bots
from cardgames_tui.controller import shared_table, turns
from cardgames_tui.controller.bot_runner import BotRunner, Worker, in_process
from cardgames_tui.controller.updates import Note
from cardgames_tui.rules.game import SPECTATOR
from cardgames_tui.rules.refusal import Refusal
from cardgames_tui.rules.values import PASS, Action
from cardgames_tui.store import ledger, reports
from cardgames_tui.store.record import Record
from tests.support.positions import EVERY_TABLE, stacked
from tests.support.rooms import person, request, until
from tests.support.sitters import Sitter, gather, join, purse, sit


@pytest.mark.parametrize("text", EVERY_TABLE)
async def test_quitting_and_coming_back_finds_the_same_table(lobbies, text):
    first = lobbies()
    before = await sit(first, text)
    won = await before.finish()
    before.chair.next_round()
    while not await before.turn():  # the banker at 牛牛 has nothing to decide
        won += await before.finish()
        before.chair.next_round()
    await until(lambda: before.view.to_act == (0,))
    first.close()

    second = lobbies()
    again = await sit(second, text.split()[0])
    assert again.view == before.view
    assert again.frames[-1].number == before.frames[-1].number
    won += await again.finish()
    assert purse(second, again.chair.game.id).net == won


async def test_the_rest_of_the_niuniu_pack_and_the_bots_purses_are_kept(lobbies):
    first = lobbies()
    before = await sit(first, "niuniu")
    await before.finish()
    first.close()
    again = await sit(lobbies(), "niuniu")
    outcome = before.view.outcome
    assert (again.view.stock, again.view.first) == (32, outcome.carry.first)
    assert again.view.purses == tuple(1000 + result.payment for result in outcome.results)


async def test_other_rules_or_a_seed_start_a_new_table_and_keep_the_old(lobby):
    old = await sit(lobby, "threecard")
    old.act("raise")
    for other in ({"text": "threecard decks=1"}, {"text": "threecard", "seed": 5}):
        new = await sit(lobby, **other)
        assert new.view.board.stakes == (10,)
        await new.finish()
    again = (await sit(lobby, "threecard")).view
    assert (again.board, again.purses) == (old.view.board, (purse(lobby, "threecard").chips,))


async def test_a_seed_repeats_the_bots_too_and_is_practice(lobby):
    records = []
    for _ in range(2):
        sitter = await sit(lobby, "doudizhu", person(level="normal"), seed=9)
        await sitter.finish()
        records.append(sitter.chair.record)
    assert records[0] == records[1]
    assert purse(lobby, "doudizhu") == ledger.Purse()


async def test_a_double_key_press_acts_once_and_an_illegal_move_not_at_all(lobby):
    sitter = await sit(lobby, "threecard")
    frame = sitter.frames[-1]
    with pytest.raises(Refusal):
        sitter.act("turn 4")
    sitter.chair.act(frame, Action("raise"))
    sitter.chair.act(frame, Action("raise"))
    assert sitter.view.board.stakes == (20,)


async def test_undoing_a_finished_round_leaves_its_payment(lobby):
    sitter = await sit(lobby, "threecard")
    paid = await sitter.finish()
    sitter.chair.undo()
    assert sitter.frames[-1].purses == (1000 + paid,)
    sitter.act("raise")
    assert await sitter.finish() == 2 * paid
    assert purse(lobby, "threecard").chips == 1000 + paid
    history = lobby.store.read(reports.history, "local", None, 9).result()
    assert [played.practice for played in history] == [True, False]


async def test_two_copies_never_share_a_round_and_both_pay(lobbies):
    one, two = lobbies(), lobbies()
    first = await sit(one, "threecard")
    first.act("raise")
    purse(one, "threecard")
    second = await sit(two, "threecard")
    assert second.chair.notice.reason == "open_elsewhere"
    assert second.view.board.stakes == (10,)
    won = await first.finish()
    purse(one, "threecard")
    won += await second.finish()
    assert purse(two, "threecard").chips == 1000 + won
    await asyncio.sleep(0.1)
    second.chair.next_round()
    assert second.view.purses == (1000 + won,)


async def test_all_pass_deals_again(lobby, monkeypatch):
    monkeypatch.setattr(bots, "choose", lambda view, level, rng: PASS)
    sitter = await sit(lobby, "doudizhu")
    sitter.act("pass")
    await until(lambda: sitter.frames[-1].number == 2)
    assert sitter.view.first == 1
    assert not lobby.store.read(reports.history, "local", None, 9).result()


async def test_a_busy_thinker_answers_without_search():
    thinker, view = BotRunner(most_deep=0), stacked("tenhalf").view(0)
    assert await thinker.think(lambda view, level, rng: level, view, "hard", Random()) == "normal"
    assert await BotRunner().think(lambda view, level, rng: level, view, "hard", Random()) == "hard"


async def test_a_bots_process_that_dies_is_replaced():
    worker = Worker(in_process)
    first = await worker.do(os.getpid)
    with pytest.raises(Refusal, match="busy"):
        await worker.do(os._exit, 1)
    assert await worker.do(os.getpid) not in (first, os.getpid())
    worker.close()


# Shared tables


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setattr(turns, "STAND_IN_PAUSE", 0)


async def test_a_newcomer_takes_a_bots_seat_at_the_next_deal(lobby):
    [ann] = await gather(lobby, "tenhalf", "A")
    ann.chair.next_round()
    bob = await join(lobby, ann, "B")
    assert bob.view.seat == SPECTATOR
    assert ann.notes[-1] == Note("arrives", "B")
    assert (await join(lobby, ann, "C")).chair.notice.reason == "table_full"
    await ann.finish()
    ann.chair.next_round()
    assert ann.view.outcome
    bob.chair.next_round()
    assert (bob.view.seat, bob.frames[-1].names) == (1, ("A", "B"))
    for helping in (ann.chair.undo, ann.chair.play_again):
        with pytest.raises(Refusal, match="no_help"):
            helping()
    with pytest.raises(Refusal, match="no_help"):
        await bob.chair.advise(bob.frames[-1])


async def test_a_timed_out_bid_is_a_pass_and_a_bot_stands_in(lobby, monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 0.05)
    ann, bob, _ = await gather(lobby, "doudizhu", "ABC")
    await until(lambda: bob.view.board.calls)
    assert bob.view.board.calls[0].kind == "no_bid"
    assert 0 in bob.chair.stand_ins
    ann.chair.take_back()
    assert 0 not in bob.chair.stand_ins


async def test_a_dropped_player_comes_back_to_the_same_cards(lobby):
    ann, bob, _ = await gather(lobby, "doudizhu", "ABC")
    bob.chair.leave(dropped=True)
    assert ann.chair.stand_ins == {1}
    back = Sitter(await lobby.join(person("B", name="B"), lobby.last_table("B")))
    assert back.view == bob.view
    assert (ann.chair.stand_ins, ann.chair.gathering.names) == (set(), ("A", "B", "C"))


async def test_one_purse_is_staked_at_one_table(lobby):
    ann, bob, _ = await gather(lobby, "doudizhu", "ABC")
    bob.chair.leave()
    other = await lobby.open_shared(person("D"), request("doudizhu"), False)
    for chair in (
        await lobby.play(person("B"), request("ddz")),
        await lobby.join(person("B"), other.code),
    ):
        assert (chair.code, chair.seats, chair.notice.reason) == (
            ann.chair.code,
            (1,),
            "finish_first",
        )
    assert [table.code for _, table in lobby.listed()] == [ann.chair.code]


async def test_a_deserted_round_is_finished_and_paid(lobby, monkeypatch):
    monkeypatch.setattr(shared_table, "DESERTED_SECONDS", 0.05)
    sitters = await gather(lobby, "niuniu", "ABCD")
    for sitter in sitters:
        sitter.chair.leave(dropped=True)
    await until(lambda: not lobby.listed())
    purses = [purse(lobby, "niuniu", key) for key in "ABCD"]
    assert ([p.rounds for p in purses], sum(p.chips for p in purses)) == ([1] * 4, 4000)


async def test_a_shared_round_outlives_the_server(lobbies, quick, monkeypatch):
    first = lobbies()
    ann, _ = await gather(first, "tenhalf", "AB")
    ann.act("draw")
    first.close()
    second = lobbies()
    await second.restore_shared()
    back = Sitter(await second.join(person("A", name="A"), second.last_table("A")))
    assert back.view == ann.view
    monkeypatch.setattr(turns, "TURN_SECONDS", 0.05)  # for the one who doesn't come back
    paid = await back.finish()
    assert [purse(second, "tenhalf", key).net for key in "AB"] == [paid, -paid]


async def test_chat_is_cleaned_bounded_and_rationed(lobby):
    ann, bob = await gather(lobby, "tenhalf", "AB")
    ann.chair.say("[b]666\x1b[2J\u202e\n!")
    assert bob.notes[-1].text == "[b]666[2J !"
    with pytest.raises(Refusal, match="too_long"):
        ann.chair.say("x" * 121)
    for _ in range(4):
        ann.chair.say("hi")
    with pytest.raises(Refusal, match="chat_rate"):
        ann.chair.say("hi")


async def test_keys_after_a_timeout_do_not_buy_more_time(lobby, monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 0.03)
    ann, bob = await gather(lobby, "tenhalf", "AB")
    await until(lambda: ann.chair.take_back() or bob.view.hands[0])
    assert ann.notes[-1].kind == "timed_out"


async def test_a_pause_made_alone_ends_when_company_is_dealt_in(lobby, monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 0.03)
    [ann] = await gather(lobby, "tenhalf", "A")
    ann.chair.next_round()
    await ann.finish()
    ann.chair.pause(True)
    bob = await join(lobby, ann, "B")
    for sitter in (ann, bob):
        sitter.chair.next_round()
    assert await until(lambda: bob.chair.stand_ins)


async def test_a_leavers_seat_goes_to_a_newcomer_even_at_a_redeal(lobby, quick):
    ann, bob, cat = await gather(lobby, "doudizhu", "ABC")
    cat.chair.leave()
    dan = await join(lobby, ann, "D")
    assert dan.chair.plays
    ann.act("pass")
    bob.act("pass")
    await until(lambda: dan.frames[-1].number == 2)
    assert dan.frames[-1].names == ("A", "B", "D")


async def test_watching_is_no_way_back_into_a_seat_while_staked_elsewhere(lobby):
    ann, bob = await gather(lobby, "tenhalf", "AB")
    ann.act("pass")
    bob.act("pass")
    bob.chair.leave()
    cat, bob = await gather(lobby, "tenhalf", "CB")
    bob.chair.leave()
    assert (await join(lobby, ann, "B", watch=True)).chair.code == cat.chair.code


async def test_a_visitors_round_against_bots_is_played_out_before_joining_people(lobby):
    [ann] = await gather(lobby, "threecard", "A")
    solo = await sit(lobby, "threecard", person("B"))
    solo.act("raise")
    with pytest.raises(Refusal, match="ranked"):
        solo.chair.undo()
    solo.chair.leave()
    owed = await join(lobby, ann, "B")
    assert (owed.chair.code, owed.chair.leftover, owed.view.board.stakes) == ("", True, (20,))
    await owed.finish()
    assert (await join(lobby, ann, "B")).chair.code == ann.chair.code


async def test_practice_stays_practice_through_a_redeal(lobby, monkeypatch):
    monkeypatch.setattr(bots, "choose", lambda view, level, rng: PASS)
    sitter = Sitter(lobby.practise(person(), Record(stacked("doudizhu"), ("Ann", "", "")), 0))
    sitter.act("pass")
    await until(lambda: sitter.frames[-1].number == 2)
    assert sitter.frames[-1].practice


async def test_a_faulty_bot_is_logged_and_the_round_goes_on(lobby, monkeypatch, caplog):
    monkeypatch.setattr(bots, "choose", lambda view, level, rng: Action("dance"))
    assert await (await sit(lobby, "tenhalf")).finish() == 0
    assert "A bot failed" in caplog.text
