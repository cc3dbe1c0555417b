"""Whole rounds with known endings."""

import pytest

from cardgames_tui.rules.cards import parse_cards
from cardgames_tui.rules.refusal import Refusal
from cardgames_tui.rules.round import Round
from cardgames_tui.rules.shuffle import Shuffler
from cardgames_tui.rules.values import Action, Carry
from tests.support.landlord import ALL_OUT, doudizhu
from tests.support.positions import after, game, payments, stacked


def refusal(played, moves):
    with pytest.raises(Refusal) as refused:
        after(played, moves)
    return refused.value.reason


def test_threecard_banker_wins_ties_and_stays_hidden_until_the_reveal():
    played = after(stacked("threecard", "Ks 9s 4d", "Kh 9d 4c"), "turn 2, raise, raise")
    assert [[bool(card) for card in hand] for hand in played.view(0).hands] == [
        [0, 1, 0],
        [0, 0, 0],
    ]
    assert payments(after(played, "reveal")) == [-30]


def test_threecard_deals_to_the_seats_in_order_and_then_the_banker():
    played = stacked("threecard", "AAA", "QQQ", "KKK", seats=2)
    assert payments(after(played, "raise, reveal, reveal")) == [20, -10]


def test_threecard_stake_stops_at_100_and_at_the_purse():
    assert refusal(stacked("threecard"), ",".join(["raise"] * 10)) == "at_limit"
    assert refusal(stacked("threecard", purses=[25]), "raise, raise") == "purse"


@pytest.mark.parametrize(
    ("cards", "moves", "paid"),
    [
        ("T K 9", "draw, draw, draw, pass", [10, -10]),
        ("9 9", "draw, draw, pass", [-10, 10]),
        ("9 9 8 8", "draw, draw, draw, draw", [0, 0]),
        ("7 7", "draw, pass, draw, pass", [0, 0]),
    ],
)
def test_tenhalf_endings(cards, moves, paid):
    played = after(stacked("tenhalf", then=cards), moves)
    assert (payments(played), played.outcome.carry.first) == (paid, 1)


def test_tenhalf_odd_chips_go_to_the_earliest_seat():
    played = stacked("tenhalf", then="7 7 7 2", seats=4, first=2)
    played = after(played, ",".join(["draw, pass"] * 4))
    assert payments(played) == [3, -10, 4, 3]
    roles = [result.role for result in played.outcome.results]
    assert roles == ["later", "later", "first", "later"]


def test_banker_tenhalf_pays_specials_at_once_and_breaks_ties_by_cards():
    played = stacked("tenhalf variant=banker", "J", "9", "3", "7", "7", then="JQQK 8 4", seats=5)
    moves = "bet 10, bet 20, bet 30, bet 40, draw, draw, draw, draw, draw, draw, pass, pass, pass"
    assert payments(after(played, moves)) == [-20, 50, -20, 30, -40]


@pytest.mark.parametrize(("draw", "paid"), [("K", [40, -40]), ("9", [-20, 20])])
def test_banker_tenhalf_bankers_special_and_bust(draw, paid):
    played = stacked("tenhalf variant=banker", "9", "T", then=draw, seats=2)
    assert payments(after(played, "bet 20, pass, draw")) == paid


def test_doudizhu_spring_with_a_bomb_and_the_rocket():
    played = after(doudizhu(), f"bid 2, pass, pass, {ALL_OUT}")
    assert payments(played) == [320, -160, -160]
    assert played.outcome.results[0].hand == "spring"


def test_doudizhu_anti_spring():
    moves = "bid 3, play: 3, play: 8, pass, pass, play: 333444555666777, pass, pass, play: 8"
    assert payments(after(doudizhu(), moves)) == [-120, 60, 60]


def test_doudizhu_has_no_anti_spring_once_the_landlord_has_played_twice():
    opening = "bid 3, play: 3, pass, pass, play: 4"
    moves = f"{opening}, play: 8, pass, pass, play: 333444555666777, pass, pass, play: 8"
    assert payments(after(doudizhu(), moves)) == [-60, 30, 30]


def test_doudizhu_has_no_spring_once_a_peasant_has_played():
    opening = "bid 1, pass, pass, play: 3456789TJQKA, pass, pass, play: A, pass, pass, play: A"
    ending = "play: 2222, pass, pass, play: BR"
    assert payments(after(doudizhu(), f"{opening}, pass, pass, {ending}")) == [160, -80, -80]
    opening = "bid 1, pass, pass, play: 3, play: 4, pass, play: A, pass, pass, play: A"
    played = after(doudizhu(), f"{opening}, pass, pass, play: 456789TJQKA, pass, pass, {ending}")
    assert payments(played) == [80, -40, -40]
    assert [result.hand for result in played.outcome.results] == ["rocket", "", ""]


def test_doudizhu_pays_a_landlord_in_any_seat():
    played = after(doudizhu("doubling=on", first=2), "bid 3, pass, double, pass")
    outcome = after(played, ALL_OUT).outcome
    assert outcome.results == (
        (-240, "peasant", "", "30 × 8"),
        (-480, "peasant", "", "30 × 16"),
        (720, "landlord", "spring", "240 + 480"),
    )
    assert outcome.carry.first == 0


def test_doudizhu_bomb_does_not_beat_the_rocket():
    played = stacked("doudizhu", "BR 333444555666777", "2222 888999TTTJJJQ", "3456789TJQQQKKKKA")
    assert refusal(played, "bid 3, play: BR, play: 2222") == "over_rocket"


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("bid 2, bid 1", "bid_low"),
        ("bid 2, bid 2", "bid_low"),
        ("bid 0", "not_now"),
        ("bid 3, bid 3", "not_now"),
        ("bid 3, play", "no_cards"),
        ("bid 3, play: 345678, play: 34567", "other_kind"),
        ("bid 3, pass", "must_lead"),
        ("bid 3, play: A, play: 8", "too_low"),
        ("bid 3, play: 3, play: 88", "other_kind"),
        ("bid 3, play: 3456", "chain_short"),
        ("bid 3, play: JQKA2", "chain_top"),
        ("bid 3, play: 2222, play: 333", "over_bomb"),
    ],
)
def test_doudizhu_refusals(moves, reason):
    assert refusal(doudizhu(), moves) == reason


def test_doudizhu_cards_must_be_held_once_each():
    played = after(doudizhu(), "bid 3")
    for cards in (played.state.hands[1][:1], played.state.hands[0][:1] * 2):
        with pytest.raises(Refusal, match="not_held"):
            played.after(0, Action("play", None, cards))


def test_the_kitty_is_hidden_until_there_is_a_landlord_unless_it_is_open():
    assert not after(doudizhu(), "bid 1").view(0).board.kitty
    assert len(doudizhu("kitty=open").view(1).board.kitty) == 3


@pytest.mark.parametrize("rules", ["", "bidding=rob"])
def test_all_three_pass(rules):
    outcome = after(doudizhu(rules, first=2), "pass, pass, pass").outcome
    assert outcome.void
    assert outcome.carry.first == 0


@pytest.mark.parametrize(
    ("moves", "landlord", "stake"),
    [
        ("call, pass, pass", 0, 10),
        ("call, rob, rob, rob", 0, 80),
        ("call, rob, pass, pass", 1, 20),
        ("pass, call, rob, pass", 2, 20),
        ("pass, pass, call", 2, 10),
    ],
)
def test_robbing(moves, landlord, stake):
    played = after(doudizhu("bidding=rob"), moves)
    board = played.state.board
    assert (board.landlord, board.stake, played.state.to_act) == (landlord, stake, (landlord,))


def test_doubling_counts_between_opponents_and_an_open_hand_for_all():
    played = after(doudizhu("doubling=on"), "bid 1, pass, pass, double, pass, show_hand")
    assert all(played.view(2).hands[0])
    assert payments(after(played, f"double, {ALL_OUT}")) == [960, -640, -320]


def test_a_bid_must_fit_the_purse():
    assert refusal(doudizhu(purses=[25, 1000, 1000]), "bid 3") == "purse"


def test_niuniu_pays_the_winners_multiple_and_moves_the_bank():
    played = stacked("niuniu", "T82JQ", "KJ942", "Q6494", "K7352")
    played = after(played, "bet 30, bet 20, bet 30")
    assert payments(played) == [10, 90, -40, -60]
    assert played.outcome.carry.first == 1


@pytest.mark.parametrize(("bankers", "following"), [("KJ942", 1), ("KJQ56", 0)])
def test_niuniu_bank_without_a_niu_9_against_it(bankers, following):
    played = stacked("niuniu", "T8234", "Q6494", "T7335", bankers)
    assert after(played, "bet 10, bet 10, bet 10").outcome.carry.first == following


def test_niuniu_pack_lasts_two_rounds():
    rules, carry, dealt = game("niuniu"), Carry(), []
    for number in range(3):
        played = Round.begin(rules, rules.deal(4, carry, Shuffler(1, number)), [1000] * 4)
        played = after(played, "bet 10, bet 10, bet 10")
        carry = played.outcome.carry
        dealt.append((set(sum(played.state.hands, ())), len(played.state.stock)))
        assert not played.view(0).outcome.carry.pack
    assert [left for _, left in dealt] == [32, 12, 32]
    assert not dealt[0][0] & dealt[1][0]


def test_bid_niuniu():
    played = stacked("niuniu variant=bid", "T82JQ", "KJ942", "Q6494", "K7352")
    assert [sum(map(bool, hand)) for hand in played.view(1).hands] == [0, 4, 0, 0]
    moves = "bid 3, bid 0, bid 1, bid 2, choose 1, choose 2, choose 5"
    assert payments(after(played, moves)) == [330, 90, -120, -300]
    unbid = after(played, "bid 0, bid 0, bid 0, bid 0, choose 1, choose 1, choose 1")
    assert payments(unbid) == [10, 30, -20, -20]


def zhajinhua(*hands, rules="", **options):
    """The hands are for seats 0, 1, ..., and seat 0 opens."""
    options.setdefault("seats", len(hands))
    return stacked(f"zhajinhua {rules}", *hands, first=len(hands) - 1, **options)


def test_a_challenge_that_ties_is_lost_by_the_challenger():
    played = after(zhajinhua("Ks 9s 4d", "Kh 9d 4c"), "look, challenge 1")
    assert payments(played) == [-50, 50]
    assert played.outcome.carry.first == 1


def test_a_challenge_shows_nothing_to_the_others():
    played = zhajinhua("AAA", "KKK", "QQQ")
    assert refusal(played, "challenge 1") == "challenge_early"
    played = after(played, "call, call, call, challenge 1")
    assert not any(played.view(0).hands[1])
    ended = after(played, "fold")
    assert [all(hand) for hand in ended.view(2).hands] == [False, False, True]
    assert [all(hand) for hand in ended.view(1).hands] == [True, True, False]
    assert [result.hand for result in ended.view(2).outcome.results] == ["", "", "trips"]


def test_a_seat_too_poor_to_call_challenges_with_all_it_has():
    played = after(zhajinhua("KKK", "AAA", "QQQ", purses=[1000, 25, 1000]), "raise 20")
    assert refusal(played, "call") == "purse"
    assert payments(after(played, "challenge 0, fold")) == [-30, 40, -10]


def test_after_ten_circuits_equal_hands_share_the_pot():
    played = after(zhajinhua("Ks 9s 4d", "Kh 9d 4c", "2s 3s 7d"), ",".join(["call"] * 30))
    assert payments(played) == [55, 55, -110]


def test_235_wins_a_challenge_against_trips():
    played = zhajinhua("2s 3h 5d", "AAA", rules="killer235=on")
    assert payments(after(played, "challenge 1")) == [10, -10]


def test_a_seat_that_has_looked_pays_double():
    moves = "look, raise 20, call, look, call, challenge 2, raise 50, fold"
    played = after(zhajinhua("AAA", "KKK", "QQQ"), moves)
    assert payments(played) == [-130, 180, -50]


def test_235_is_the_lowest_hand_at_the_showdown():
    played = zhajinhua("2s 3h 5d", "AAA", rules="killer235=on")
    assert payments(after(played, ",".join(["call"] * 20))) == [-110, 110]


@pytest.mark.parametrize(
    ("rules", "cards", "multiple"),
    [
        ("niuniu", "9999K", 6),
        ("niuniu", "AA234", 5),
        ("niuniu small=sum10", "AA224", 6),
        ("niuniu small=sum10", "AA234", 1),
        ("niuniu", "JJQQK", 5),
        ("niuniu", "TJQQK", 4),
        ("niuniu", "TTJQK", 3),
        ("niuniu", "TJQK9", 2),
        ("niuniu", "TJQK7", 2),
        ("niuniu", "TJQK6", 1),
        ("niuniu", "KJ942", 1),
        ("zhuangjia", "JQKBR", 5),
        ("zhuangjia", "A234J", 4),
        ("zhuangjia", "A23JJ", 3),
        ("zhuangjia", "TJ", 2),
        ("zhuangjia", "A23J", 1),
    ],
)
def test_what_each_hand_pays(rules, cards, multiple):
    assert game(rules).hand(parse_cards(cards)).multiple == multiple


@pytest.mark.parametrize("rules", ["tenhalf", "zhuangjia"])
@pytest.mark.parametrize(("cards", "points"), [("A 2 J", 3.5), ("T R", 10.5), ("9 8", 17)])
def test_tenhalf_points(rules, cards, points):
    assert game(rules).hand(parse_cards(cards)).points == points


@pytest.mark.parametrize("rules", ["niuniu", "qiangzhuang", "zhuangjia"])
def test_no_bet_is_on_the_table_as_a_round_begins(rules):
    assert stacked(rules).view(0).board.bets == (0, 0, 0, 0)


def test_niuniu_draws_only_its_first_banker_by_lot():
    for seed in range(8):
        deal = game("niuniu").deal(4, Carry(), Shuffler(seed))
        assert deal.first == deal.lots[0]
        assert game("niuniu").deal(4, Carry(2), Shuffler(seed)).first == 2


def test_bid_niuniu_without_a_bid_counts_in_tens():
    played = after(stacked("qiangzhuang"), "bid 0, bid 0, bid 0, bid 0")
    assert played.state.board.bids == (0, 0, 0, 0)
    assert [event.kind for event, _ in played.steps] == ["deal", *["no_bid"] * 4, "bank"]
    assert after(played, "choose 3").state.board.bets == (0, 30, 0, 0)


def test_doudizhu_announces_each_call():
    moves = "pass, call, rob, pass, double, pass, show_hand"
    played = after(doudizhu("bidding=rob doubling=on"), moves)
    assert [event[:3] for event, _ in played.steps[1:]] == [
        ("no_bid", 0, 0),
        ("call", 1, 0),
        ("rob", 2, 0),
        ("no_rob", 1, 0),
        ("landlord", 2, 0),
        ("double", 0, 0),
        ("no_double", 1, 0),
        ("show_hand", 2, 0),
    ]
