"""What a finished round does to the purses, row by row."""

from contextlib import closing
from functools import partial, reduce

import pytest

from cardgames_tui.store import ledger
from cardgames_tui.store.ledger import Purse
from cardgames_tui.store.record import Record
from cardgames_tui.store.store import Store
from tests.support.positions import after, stacked

WIN = after(stacked("tenhalf", then="7 6"), "draw, pass, draw, pass")  # for seat 0
DRAW = after(stacked("tenhalf", then="7 7"), "draw, pass, draw, pass")
LOSS = after(stacked("tenhalf", then="6 7"), "draw, pass, draw, pass")


def purse_after(*payments):
    return reduce(Purse.after, payments, Purse())


@pytest.mark.parametrize(
    ("payments", "streaks"),
    [
        ((), (0, 0, 0)),
        ((1,), (1, 1, 0)),
        ((-1,), (-1, 0, 1)),
        ((5, 0, 5), (2, 2, 0)),
        ((-5, 0, -5), (-2, 0, 2)),
        ((5, 5, 5, -5), (-1, 3, 1)),
        ((-5, -5, -5, 5), (1, 1, 3)),
    ],
)
def test_a_streak_outlasts_a_draw_and_ends_with_the_other_result(payments, streaks):
    purse = purse_after(*payments)
    assert (purse.streak, purse.best_streak, purse.worst_streak) == streaks


def test_a_draw_is_neither_a_win_nor_a_loss():
    assert purse_after(0) == Purse(1000, 0, 1, 0, 0, 0, 0, 0, 0, 0)
    assert purse_after(30, 1, 0, -1) == Purse(1030, 30, 4, 2, 1, 0, -1, 2, 1, 30)


@pytest.mark.parametrize(
    ("payment", "chips", "top_ups"), [(-990, 10, 0), (-991, 1000, 1), (-1500, 1000, 1)]
)
def test_a_purse_under_ten_is_topped_up_and_the_loss_counts_in_full(payment, chips, top_ups):
    purse = purse_after(payment)
    assert (purse.chips, purse.top_ups, purse.net) == (chips, top_ups, payment)


@pytest.fixture
def store(home):
    with closing(Store(home)) as opened:
        yield opened


def pay(store, uid, played, players, practice=False):
    kept = Record(played, ("Ann", "阿明", "", "")[: played.state.seats], practice)
    finished = "2026-01-01T00:00:00+00:00"
    settle = partial(ledger.settle, uid=uid, finished=finished, record=kept, players=players)
    store.write({uid: settle}).result()


def rows(store, columns, table):
    query = f"SELECT {columns} FROM {table} ORDER BY 1, 2"
    return store.read(lambda database: list(map(tuple, database.execute(query)))).result()


def test_each_seat_is_paid_into_its_own_purse_and_tally(store):
    for uid, played in enumerate([WIN, WIN, DRAW, LOSS]):
        pay(store, str(uid), played, {0: "a", 1: "b"})
    assert rows(store, "key, name", "players") == [("a", "Ann"), ("b", "阿明")]
    assert rows(store, "player, game, chips", "purses") == [
        ("a", "tenhalf", 1010),
        ("b", "tenhalf", 990),
    ]
    assert rows(store, "player, role, hand, rounds, wins", "tallies") == [
        ("a", "first", "points", 4, 2),
        ("b", "later", "points", 4, 1),
    ]


def test_a_practice_round_is_kept_for_each_seat_and_pays_nothing(store):
    pay(store, "1", WIN, {0: "a", 1: "b"}, practice=True)
    assert rows(store, "player, payment, top_up, purse, nth", "results") == [
        ("a", 10, 0, None, None),
        ("b", -10, 0, None, None),
    ]
    assert rows(store, "*", "purses") == rows(store, "*", "tallies") == []


def test_a_result_states_its_top_up(store):
    dealt = stacked("niuniu", "KJ942", "Q6494", "K7352", "AAAA2")
    lost = after(dealt, "bet 90, bet 10, bet 10")  # seat 1 pays the banker's bomb six times
    for uid in "12":
        pay(store, uid, lost, {1: "b"})
    assert rows(store, "nth, payment, top_up, purse", "results") == [
        (1, -540, 0, 460),
        (2, -540, 1080, 1000),
    ]
