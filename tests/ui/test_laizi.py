"""The table of 癞子: typing with wilds, choosing a reading, and how wilds are shown."""

from dataclasses import replace
from itertools import pairwise

import pytest

from cardgames_tui.rules.laizi.game import reading_of
from cardgames_tui.rules.laizi.readings import readings
from cardgames_tui.rules.refusal import Refusal
from cardgames_tui.rules.shedding.tallies import spell, tally, tally_cards
from cardgames_tui.rules.values import Action
from cardgames_tui.text import LANGUAGES, Words, phrases
from cardgames_tui.ui.games.laizi.selection import LaiziSelection
from tests.support.landlord import laizi
from tests.support.positions import after, game, take
from tests.support.rooms import playing, request, until
from tests.ui.test_discreet import assert_is_a_log
from tests.ui.test_look import drawings, painted

HAND = "7777 88 999 T J KK A 2 B"


def typed(hand, keys, lead=""):
    selection = LaiziSelection()
    selection.wild = "7"
    to_beat = readings(tally(lead), "7")[0] if lead else None
    selection.hold(tuple(take(list(game("laizi").pack), hand)), to_beat)
    for key in keys:
        selection.type(key)
    return selection


@pytest.mark.parametrize(
    ("keys", "lead", "raised", "read"),
    [
        ("89tjq", "", "789TJ", ["89TJQ"]),
        ("89tj7", "", "789TJ", ["89TJQ", "789TJ"]),
        ("9999", "", "7999", ["9999"]),
        ("9997", "", "7999", ["9999", "7999"]),
        ("9993", "", "7999", ["7999"]),
        ("k7", "", "7K", ["KK"]),
        ("kk", "", "KK", ["KK"]),
        ("k", "QQ", "KK", ["KK"]),
        ("a", "QQ", "7A", ["AA"]),
        ("aa", "QQ", "7A", ["AA"]),
        ("9", "2", "9", ["9"]),
        ("qq", "", "77", "wilds_alone"),
        ("99999", "", "77999", "no_play"),
    ],
)
def test_typed_ranks_fill_gaps_with_wilds_and_narrow_the_readings(keys, lead, raised, read):
    selection = typed(HAND, keys, lead)
    assert spell(tally_cards(selection.raised)) == raised
    try:
        assert [spell(play.cards) for play in selection.readings()] == read
    except Refusal as refusal:
        assert refusal.reason == read


def test_no_wild_is_raised_for_a_joker_or_when_none_is_left():
    with pytest.raises(Refusal, match="none_held"):
        typed(HAND, "r")
    with pytest.raises(Refusal, match="no_more"):
        typed("K7", "kkk")


def test_a_wild_that_is_lowered_forgets_its_rank():
    selection = typed(HAND, "9999")
    selection.toggle(0)
    selection.toggle(0)
    assert len(selection.readings()) == 2


def test_wilds_sort_to_the_left_and_are_a_group_of_their_own():
    selection = typed(HAND, "")
    assert [card.rank for card in selection.cards[:5]] == list("7777B")
    selection.regroup()
    assert [card.rank for card in selection.groups[0]] == list("7777")
    assert len(selection.cards) == 16


async def first_move(player):
    await until(lambda: player.view.board.turns)
    _, cards, play = player.view.board.turns[0]
    return Action("play", None, cards, reading_of(play.family))


@pytest.mark.parametrize("language", LANGUAGES)
async def test_a_reading_is_chosen_by_keys_and_escape_cancels(lobby, language):
    async with playing(lobby, language=language) as player:
        await player.sit_at(laizi(HAND))
        words = player.screen.words
        await player.press(*"889977", "enter")
        await player.sees(words("prompt.which_reading", count=5))
        assert len([hit for hit in player.canvas.hits if "play_reading" in hit.action]) == 5
        await player.press("escape")
        await player.sees(words("prompt.several_readings", count=5))
        await player.press("enter", "down", "right", "down", "up")
        wanted = player.screen.buttons()[2].move
        await player.press("enter")
        assert await first_move(player) == wanted
        assert wanted.reading == ("plane", "8")


async def test_every_reading_of_many_can_be_clicked(lobby):
    async with playing(lobby) as player:
        await player.sit_at(laizi(HAND))
        await player.press(*"777789")
        await player.click("Play")
        count, seen = len(player.screen.selection.readings()), {}
        while len(seen) < count:
            rows = {hit.action: hit for hit in player.canvas.hits if "play_reading" in hit.action}
            assert rows.keys().isdisjoint(seen)
            seen |= rows
            if len(seen) < count:
                await player.click("More")
        assert count > len(rows)
        wanted = player.screen.buttons()[count - 1].move
        await player.pilot.click(offset=rows[f"play_reading({count - 1})"].region.offset)
        assert await first_move(player) == wanted


async def test_the_discreet_view_asks_with_buttons(lobby):
    async with playing(lobby) as player:
        await player.sit_at(laizi(HAND))
        await player.press("f2", *"89tj7", "enter")
        await player.sees("Sequence Q* J 10 9 8")
        assert_is_a_log(player.text)
        await player.click("Sequence J 10 9 8 7*")
        assert (await first_move(player)).reading == ("straight", "7")


async def test_only_readings_that_beat_the_table_are_offered(lobby):
    played = after(laizi("3 89TJ7 2", "A 789TJ"), "play: 3, play: A, pass, pass")
    played = after(played, "play straight 7: 789TJ, pass")
    async with playing(lobby) as player:
        await player.sit_at(played)
        await player.press(*"89tj7")
        await player.sees("Straight from 8 to Q: that beats it")
        await player.press("enter")
        await until(lambda: len(player.view.board.turns) > 6)
        assert spell(player.view.board.turns[6].play.cards) == "89TJQ"


async def test_a_hint_declares_its_reading(lobby):
    async with playing(lobby) as player:
        await player.sit_at(laizi(HAND))
        advised = Action.parse("play straight 7: 89TJ7")
        player.screen.take_advice(advised)
        await player.press("enter")
        assert (await first_move(player)).without_suits == advised.without_suits


def marked(canvas):
    """The ranks that have the wild's mark under them, from the top left."""
    rows = [cells for cells, _ in canvas.rows]
    return [
        above[x]
        for above, row in pairwise(rows)
        for x, cell in enumerate(row)
        if cell in ("*", "癞") and above[x] in tuple("23456789JQKA")
    ]


@pytest.mark.parametrize("terminal", [{}, {"ascii": True, "depth": None}, {"language": "zh"}])
def test_wilds_are_marked_once_shown_and_played_as_what_they_stand_for(terminal):
    played = after(laizi(HAND, "", "33"), "play straight 8: 89TJ7")
    *_, crowned, turned, led = drawings(played, **terminal)
    assert marked(painted(crowned)) == marked(painted(turned, tick=0)) == []
    assert marked(painted(turned)) == ["7"] * 5  # with the one that was turned up
    assert marked(painted(led)) == ["Q", "7", "7", "7"]
    wild = led.words("fact.wild", rank="7")
    assert wild in led.facts()
    assert wild not in replace(turned, tick=0).facts()


def test_the_log_and_the_counter_know_the_wilds():
    played = after(laizi("77 89TJ"), "play straight 8: 89TJ7")
    words = Words().about(played.game)
    told = phrases.event_text(words, played.game, played.steps[-1][0], ["Ann"])
    assert told == "Ann: 8 9 10 J Q*"
    counter = drawings(played, seat=0)[-1]._counter()
    unplayed_queens = 4 - sum(card.rank == "Q" for card in played.state.hands[0])
    assert (next(iter(counter.items())), counter["Q"]) == (("7*", 2), unplayed_queens)


@pytest.mark.parametrize("table", ["buxipai", "laizi shuffle=clumped", "doudizhu"])
async def test_the_table_says_when_the_shuffle_is_not_fair(lobby, table):
    async with playing(lobby, request(table, seed=1)) as player:
        await player.turn()
        await player.press("3")
        await player.turn()
        assert ("Not a fair shuffle" in player.text) == (table != "doudizhu")
