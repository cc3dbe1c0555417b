"""Every game has its bot, and finding it costs next to nothing."""

import subprocess
import sys

import pytest

from cardgames_tui.bots.registry import bot_for
from cardgames_tui.rules import catalogue
from tests.support import PROJECT

ASK_EVERY_BOT = """
import sys
from cardgames_tui import bots, cli
from cardgames_tui.rules.catalogue import CATALOGUE, configure
games = [configure(entry.kind.id, entry.rules) for entry in CATALOGUE]
print(*sorted({game.module for game in games if bots.can_appraise(game)}))
print("numpy" in sys.modules)
"""


def test_each_game_is_played_by_the_module_of_its_name():
    for entry in catalogue.CATALOGUE:
        name = entry.kind.module
        assert bot_for(name).choose.__module__ == f"cardgames_tui.bots.{name}"


def test_a_game_without_a_bot_is_named():
    with pytest.raises(LookupError, match="whist"):
        bot_for("whist")


def test_asking_which_games_have_a_review_loads_no_numpy():
    shown = subprocess.check_output([sys.executable, "-c", ASK_EVERY_BOT], cwd=PROJECT, text=True)
    assert shown.splitlines() == ["doudizhu paodekuai tenhalf", "False"]
