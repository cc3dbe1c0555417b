"""Listing and choosing the plays of a 癞子 landlord who holds all four wilds, the hardest case."""

import time
from random import Random
from statistics import median

from benchmarks.measure import percentile, report
from cardgames_tui import bots
from cardgames_tui.rules import catalogue
from cardgames_tui.rules.doudizhu.game import HAND_SIZE
from cardgames_tui.rules.round import Round
from cardgames_tui.rules.shuffle import Shuffler
from cardgames_tui.rules.values import Action, Deal

HANDS, ROUNDS = 200, 25
RULES = catalogue.configure("doudizhu", {"variant": "laizi", "wild": "7"})


def begun(seed):
    """Seat 0 is dealt every third card, and those of the wild rank are put first among them."""
    cards = [card for card in Shuffler(seed).shuffled(RULES.pack) if card.rank != "7"]
    wilds = (card for card in RULES.pack if card.rank == "7")
    for place, wild in zip(range(0, HAND_SIZE, 3), wilds, strict=False):
        cards.insert(place, wild)
    dealt = Round.begin(RULES, Deal(tuple(cards), 0, (0, 1, 2)), [1000] * 3)
    return dealt.after(0, Action("bid", 3))


def milliseconds(work, *arguments):
    began = time.process_time()
    result = work(*arguments)
    return 1000 * (time.process_time() - began), result


def report_times(what, times):
    note = f"median {median(times):.0f} ms, worst {max(times):.0f} ms, of {len(times)}"
    report(f"{what}, p99", f"{percentile(times, 0.99):.0f} ms", note)


def times_of_moves(seed):
    """A whole round of `hard`'s self-play, without the moves that offer no choice."""
    played, rng = begun(seed), Random(seed)
    while not played.outcome:
        view = played.view(played.state.to_act[0])
        took, action = milliseconds(bots.choose, view, "hard", rng)
        played = played.after(view.seat, action)
        if len(view.legal) > 1:
            yield took


times, counts = [], []
for seed in range(HANDS):
    view = begun(seed).view(0)
    began = time.process_time()
    counts.append(len(view.legal))
    times.append(1000 * (time.process_time() - began))
note = f"p99 {percentile(times, 0.99):.0f} ms; {median(counts):,.0f} plays, {max(counts):,} at most"
report("Legal leads with four wilds in 20 cards, median", f"{median(times):.0f} ms", note)

bots.choose(begun(HANDS).view(0), "hard", Random(0))  # loads the network
for level in bots.LEVELS:
    views = [begun(seed).view(0) for seed in range(HANDS // 2)]
    leads = [milliseconds(bots.choose, view, level, Random(0))[0] for view in views]
    report_times(f"The first lead of `{level}`", leads)
report_times(
    "Any move of `hard`", [took for seed in range(ROUNDS) for took in times_of_moves(seed)]
)
