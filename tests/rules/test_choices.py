"""Exactly what a seat may do, why the rest is refused, and what is done for an absent seat."""

import pytest

from cardgames_tui.rules.refusal import Malformed, Refusal
from cardgames_tui.rules.values import Action
from tests.support.positions import after, game, stacked


def position(rules, moves, purse=1000):
    played = stacked(rules, purses=[purse] * game(rules).usual_seats)
    return after(played, moves) if moves else played


def next_view(played):
    return played.view(played.state.to_act[0])


@pytest.mark.parametrize(
    ("rules", "fewest", "usual", "most"),
    [
        ("doudizhu", 3, 3, 3),
        ("niuniu", 4, 4, 4),
        ("qiangzhuang", 4, 4, 4),
        ("threecard", 1, 1, 4),
        ("zhajinhua", 2, 4, 6),
        ("tenhalf", 2, 2, 6),
        ("zhuangjia", 2, 4, 6),
    ],
)
def test_seats(rules, fewest, usual, most):
    assert (game(rules).seats, game(rules).usual_seats) == (range(fewest, most + 1), usual)


@pytest.mark.parametrize(
    ("rules", "purse", "moves", "legal"),
    [
        ("doudizhu", 30, "", "pass, bid 1, bid 2, bid 3"),
        ("doudizhu", 29, "bid 1", "pass, bid 2"),
        ("doudizhu bidding=rob", 10, "", "pass, call"),
        ("doudizhu bidding=rob", 40, "call, rob", "pass, rob"),
        ("doudizhu bidding=rob", 39, "call, rob", "pass"),
        ("doudizhu doubling=on", 60, "bid 3", "pass, double"),
        ("doudizhu doubling=on", 60, "bid 3, pass, pass", "pass, double, show_hand"),
        ("doudizhu doubling=on", 59, "bid 3, pass, pass", "pass"),
        ("doudizhu doubling=on", 60, "bid 3, pass, pass, show_hand", "pass, double"),
        ("niuniu", 30, "", "bet 10, bet 20, bet 30"),
        ("niuniu", 29, "", "bet 10, bet 20"),
        ("niuniu", 1000, "", ", ".join(f"bet {tens}0" for tens in range(1, 11))),
        ("qiangzhuang", 1000, "", "bid 0, bid 1, bid 2, bid 3, bid 4"),
        ("qiangzhuang", 20, "", "bid 0, bid 1, bid 2"),
        ("qiangzhuang", 59, "bid 2, bid 0, bid 0, bid 0", "choose 1, choose 2"),
        (
            "qiangzhuang",
            1000,
            "bid 4, bid 0, bid 0, bid 0",
            "choose 1, choose 2, choose 3, choose 4, choose 5",
        ),
        ("threecard", 20, "turn 2", "turn 1, turn 3, raise, reveal"),
        ("threecard", 20, "raise", "turn 1, turn 2, turn 3, reveal"),
        ("zhajinhua", 1000, "", "look, call, raise 20, raise 30, raise 40, raise 50, fold"),
        ("zhajinhua", 50, "look", "call, raise 20, fold"),
        ("zhajinhua", 20, "", "look, call, fold"),
        ("zhajinhua", 29, "look", "challenge 0, challenge 2, challenge 3, fold"),
        ("zhajinhua", 30, "fold, fold", "look, call, raise 20, challenge 0, fold"),
        ("zhajinhua", 29, "fold, fold", "look, call, fold"),
        ("zhuangjia", 20, "", "bet 10, bet 20"),
        ("zhuangjia", 20, "bet 10, bet 10, bet 10", "draw, pass"),
    ],
)
def test_legal_actions(rules, purse, moves, legal):
    assert ", ".join(map(str, next_view(position(rules, moves, purse)).legal)) == legal


@pytest.mark.parametrize(
    ("rules", "purse", "moves", "reason"),
    [
        ("niuniu", 1000, "bet 15", "bet_range"),
        ("niuniu", 1000, "draw", "not_now"),
        ("qiangzhuang", 20, "bid 3", "purse"),
        ("qiangzhuang", 20, "bid 5", "not_now"),
        ("qiangzhuang", 20, "choose 1", "not_now"),
        ("qiangzhuang", 20, "bid 2, bid 0, bid 0, bid 0, choose 2", "purse"),
        ("qiangzhuang", 20, "bid 2, bid 0, bid 0, bid 0, bid 1", "not_now"),
        ("tenhalf", 1000, "bet 10", "not_now"),
        *(("threecard", 1000, f"turn {n}, turn {n}", "already_turned") for n in (1, 2, 3)),
        ("threecard", 1000, "turn 4", "not_now"),
        ("zhajinhua", 1000, "look, look", "already_looked"),
        ("zhajinhua", 1000, "raise 60", "at_limit"),
        ("zhajinhua", 1000, "raise 10", "not_now"),
        ("zhajinhua", 1000, "bet 60", "not_now"),
        ("threecard", 1000, "turn 0", "not_now"),
        ("zhajinhua", 1000, "challenge 1", "not_now"),  # oneself
        ("zhajinhua", 1000, "fold, fold, challenge 1", "not_now"),  # a seat that is out
        ("zhajinhua", 59, "raise 50", "purse"),
        ("zhajinhua", 29, "fold, fold, challenge 0", "purse"),
    ],
)
def test_reasons_for_a_refusal(rules, purse, moves, reason):
    with pytest.raises(Refusal) as refused:
        position(rules, moves, purse)
    assert refused.value.reason == reason


@pytest.mark.parametrize(
    ("rules", "moves", "action", "seconds"),
    [
        ("doudizhu", "", "pass", 0),
        ("doudizhu doubling=on", "bid 3", "pass", 0),
        ("doudizhu", "bid 3", None, 0),
        ("niuniu", "", "bet 10", 10),
        ("qiangzhuang clock=600", "", "bid 0", 600),
        ("threecard", "", "reveal", 0),
        ("zhuangjia", "", "bet 10", 0),
        ("zhuangjia", "bet 10, bet 10, bet 10", None, 0),
    ],
)
def test_an_absent_seat_stakes_the_least(rules, moves, action, seconds):
    view = next_view(position(rules, moves))
    assert view.game.cautious(view) == (action and Action.parse(action))
    assert view.game.clock(view) == seconds


@pytest.mark.parametrize("text", ["", "3", "bid two", "2 2", "bid -1", "bid 1 2", "bet 1000000000"])
def test_what_is_not_an_action(text):
    with pytest.raises(Malformed, match="not_an_action"):
        Action.parse(text)


@pytest.mark.parametrize(("purse", "most"), [(35, 30), (1000, 100)])
def test_a_refused_bet_states_the_range(purse, most):
    with pytest.raises(Refusal) as refused:
        position("niuniu", "bet 110", purse)
    assert refused.value.details == {"least": 10, "most": most}


def test_a_forced_move_is_no_decision():
    played = after(stacked("doudizhu", purses=[1000, 10, 1000]), "bid 1, pass, bid 2")
    assert (played.decisions([0, 1]), played.decisions([2])) == ([0], [2])
    assert position("tenhalf", "pass, pass").decisions([1]) == [1]


@pytest.mark.parametrize("rules", ["doudizhu", "doudizhu bidding=rob doubling=on"])
def test_without_an_auction_seat_0_is_the_landlord_at_the_lowest_stake(rules):
    played = stacked(rules, first=1)
    while action := played.game.without_auction(next_view(played)):
        played = played.after(played.state.to_act[0], action)
    board = played.state.board
    assert (board.phase, board.landlord, board.stake, board.multiple) == ("playing", 0, 10, 1)
