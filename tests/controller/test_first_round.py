"""Who banks in a newcomer's first round of 牛牛."""

from cardgames_tui.rules.shuffle import Shuffler
from cardgames_tui.rules.values import Carry
from tests.support.positions import game
from tests.support.rooms import person, request
from tests.support.sitters import sit


async def test_a_newcomer_has_a_bet_to_make(lobby):
    for number in range(30):
        session = await lobby.play(person(f"guest {number}"), request("niuniu"))
        assert session.take_news()[-1].view.legal
        session.leave()


async def test_a_seed_still_draws_the_banker_by_lot(lobby):
    bankers = set()
    for seed in range(12):
        session = await lobby.play(person(f"guest {seed}"), request("niuniu", seed=seed))
        banker = session.take_news()[-1].view.board.banker
        assert banker == game("niuniu").deal(4, Carry(), Shuffler(seed, 1)).first
        bankers.add(banker)
        session.leave()
    assert 0 in bankers


async def test_a_newcomer_bets_rather_than_banks_at_tenhalf(lobby):
    sitter = await sit(lobby, "tenhalf variant=banker")
    assert await sitter.turn()
    assert sitter.view.legal[0].verb == "bet"
