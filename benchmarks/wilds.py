"""Listing the leads of a 癞子 landlord who holds all four wilds, which is the most there can be."""

import time
from statistics import median

from benchmarks.measure import percentile, report
from cardgames_tui.rules import catalogue
from cardgames_tui.rules.doudizhu.game import HAND_SIZE
from cardgames_tui.rules.round import Round
from cardgames_tui.rules.shuffle import Shuffler
from cardgames_tui.rules.values import Action, Deal

HANDS = 200
RULES = catalogue.configure("doudizhu", {"variant": "laizi", "wild": "7"})


def landlords_view(seed):
    """Seat 0 is dealt every third card, and those of the wild rank are put first among them."""
    cards = [card for card in Shuffler(seed).shuffled(RULES.pack) if card.rank != "7"]
    wilds = (card for card in RULES.pack if card.rank == "7")
    for place, wild in zip(range(0, HAND_SIZE, 3), wilds, strict=False):
        cards.insert(place, wild)
    dealt = Round.begin(RULES, Deal(tuple(cards), 0, (0, 1, 2)), [1000] * 3)
    return dealt.after(0, Action("bid", 3)).view(0)


times, counts = [], []
for view in map(landlords_view, range(HANDS)):
    began = time.process_time()
    counts.append(len(view.legal))
    times.append(1000 * (time.process_time() - began))
note = f"p99 {percentile(times, 0.99):.0f} ms; {median(counts):,.0f} plays, {max(counts):,} at most"
report("Legal leads with four wilds in 20 cards, median", f"{median(times):.0f} ms", note)
