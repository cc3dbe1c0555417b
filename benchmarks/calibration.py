"""Are the review's winning chances honest? Each decision's chance against how its round ended."""

from random import Random
from statistics import fmean

from benchmarks.measure import report
from benchmarks.rounds import game
from cardgames_tui.bots import arena, review
from cardgames_tui.rules.shuffle import Shuffler
from cardgames_tui.rules.values import Carry

BINS = 5


def share_of_a_win(payment):
    if payment == 0:
        return 0.5
    return 1 if payment > 0 else 0


def calibrate(name, level, rounds):
    rules, bins = game(name), [[] for _ in range(BINS)]
    seats = rules.usual_seats
    players = [arena.without_auction(arena.named(rules, level))] * seats
    for number in range(rounds):
        deal = rules.deal(seats, Carry(), Shuffler(99, number))
        played, seat = arena.play_round(rules, deal, players, Random(number)), number % seats
        payment = played.outcome.results[seat].payment
        for judged in review.review(played, seat):
            index = min(BINS - 1, int(judged.chance * BINS))
            bins[index].append((judged.chance, share_of_a_win(payment)))
    means = [(len(pairs), *map(fmean, zip(*pairs, strict=True))) for pairs in bins if pairs]
    decisions = sum(count for count, _, _ in means)
    error = sum(count * abs(said - won) for count, said, won in means) / decisions
    note = ", ".join(f"said {said:.0%} won {won:.0%}" for _, said, won in means)
    report(
        f"{name}: mean gap over {decisions:,} decisions in {rounds:,} rounds", f"{error:.1%}", note
    )


calibrate("tenhalf", "hard", 3000)
calibrate("doudizhu", "normal", 450)
