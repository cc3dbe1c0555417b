"""The `normal` and `hard` bots: the network's choice, and the same checked by search."""

from random import Random
from typing import NamedTuple

import numpy as np

from cardgames_tui.bots.doudizhu import batch, search
from cardgames_tui.bots.doudizhu.batch import Array, Games
from cardgames_tui.bots.doudizhu.certain import certain_wins
from cardgames_tui.bots.doudizhu.network import shipped
from cardgames_tui.bots.doudizhu.position import DEALT, Position, size
from cardgames_tui.rules.doudizhu import plays

CANDIDATES = 4
LOGIT_WINDOW = 6.0  # moves further below the network's favourite aren't searched
PLAYOUTS = 384  # shared among the candidates: a fixed amount of work, so a seed fixes the move
ROUGH_PLAYOUTS = 32  # for each move whose chance is only shown in a hint
TURNS_AHEAD = 6
ENDGAME_CARDS = 20  # with no more than this in all, playouts run to the end and need no critic
TRUST_IN_NETWORK = 0.03  # reward per logit
WORTH_OF_WINNING = 1.0  # on top of the reward, or a sure win gets gambled for another bomb
OPENING_DEALS = 128
# Fitted to self-play. Below a half, because passing leaves the seat to someone who profits.
BID_AT, GAIN_PER_PASS = {3: 0.48, 2: 0.43, 1: 0.38}, 0.04


class Shortlist(NamedTuple):
    """The network's best few moves in one position, with what a search of them needs."""

    game: Games
    moves: Array  # the favourite first; only certain wins, if there are any
    logits: Array
    next_hand: Array


def _cards(hand: int) -> Array:
    return np.repeat(1 << 4 * np.arange(15), plays.counts(hand))


def hands_in(position: Position) -> list[int]:
    """By role. The unseen cards are shared out in no meaningful way."""
    role, unseen = position.role, _cards(position.unseen)
    held = [position.hand] * 3
    following = position.left[(role + 1) % 3]
    held[(role + 1) % 3], held[(role + 2) % 3] = unseen[:following].sum(), unseen[following:].sum()
    return held


def as_game(position: Position) -> Games:
    """The position as a batch of one."""
    dealt = [hand + sum(position.history[role::3]) for role, hand in enumerate(hands_in(position))]
    game = Games.start(np.array([dealt]), np.array([position.kitty]))
    for cards in position.history:
        game.step(np.array([batch.MOVE_OF_CARDS[cards]]))
    return game


def _merit(position: Position, win: int) -> tuple[int, bool, bool, bool]:
    """Of certain wins, the one that pays most is best, and then the one that is plainest."""
    doubles_now = win != 0 and plays.classify(win).family.is_bomb
    doublings = certain_wins(position).doublings[win]
    return doublings, win == position.hand, doubles_now, win in position.runs


def _shortlist(position: Position) -> Shortlist:
    game = as_game(position)
    rows, moves = game.legal()
    opinion = shipped().consider(game, rows, moves)
    order = np.argsort(-opinion.logits, kind="stable")
    if doublings := certain_wins(position).doublings:
        tallies = batch.CARDS[moves].tolist()
        wins = [at for at in order if tallies[at] in doublings]
        order = np.array(sorted(wins, key=lambda at: _merit(position, tallies[at]), reverse=True))
    order = order[:CANDIDATES]
    return Shortlist(game, moves[order], opinion.logits[order], opinion.next_hand[0])


def deals_for(position: Position, game: Games, next_hand: Array, count: int, rng: Random) -> Array:
    """So many guesses at the three hands, or the one deal that an open hand leaves possible."""
    if position.shown:
        hands = [position.shown, position.unseen - position.shown]
        hands.insert(position.role, position.hand)
        return np.array([hands])
    return search.guess_hands(game, next_hand, count, np.random.default_rng(rng.getrandbits(64)))


def turns_ahead(position: Position) -> int:
    return TURNS_AHEAD if sum(position.left) > ENDGAME_CARDS else 3 * ENDGAME_CARDS


def _search(
    position: Position, listed: Shortlist, moves: Array, rng: Random, playouts: int = PLAYOUTS
) -> search.Prospects:
    deals = deals_for(position, listed.game, listed.next_hand, playouts // len(moves), rng)
    return search.look_ahead(shipped(), listed.game, deals, moves, turns_ahead(position))


def ranked(position: Position, level: str, rng: Random) -> list[tuple[int, float | None]]:
    listed = _shortlist(position)
    if certain_wins(position).doublings:
        return [(int(batch.CARDS[move]), 1.0) for move in listed.moves]
    order: list[tuple[int, float | None]] = [(int(batch.CARDS[m]), None) for m in listed.moves]
    close = int((listed.logits > listed.logits[0] - LOGIT_WINDOW).sum())
    if level == "hard" and close > 1:
        reward, chance = _search(position, listed, listed.moves[:close], rng)
        scores = reward + WORTH_OF_WINNING * chance + TRUST_IN_NETWORK * listed.logits[:close]
        order[:close] = [(order[at][0], float(chance[at])) for at in np.argsort(-scores)]
    return order


def chances(position: Position, taken: int, rng: Random) -> dict[int, float]:
    """For the move taken and the best three, or else every certain win, the best of them first."""
    if wins := certain_wins(position).doublings:
        best_first = sorted(wins, key=lambda win: _merit(position, win), reverse=True)
        missed = {} if taken in wins else rough_chances(position, [taken], rng, PLAYOUTS)
        return dict.fromkeys(best_first, 1.0) | missed
    listed = _shortlist(position)
    moves = np.unique([*listed.moves[:3], batch.MOVE_OF_CARDS[taken]])
    chance = _search(position, listed, moves, rng).chance
    return dict(zip(batch.CARDS[moves].tolist(), chance.tolist(), strict=True))


def rough_chances(
    position: Position, tallies: list[int], rng: Random, playouts_each: int = ROUGH_PLAYOUTS
) -> dict[int, float]:
    moves = np.array([batch.MOVE_OF_CARDS[cards] for cards in tallies])
    prospects = _search(position, _shortlist(position), moves, rng, playouts_each * len(moves))
    return dict(zip(tallies, prospects.chance.tolist(), strict=True))


def opening_games(hand: int, role: int, kitty: int, count: int, rng: Random) -> Games:
    """Games before the first lead, with the cards that the seat can't see dealt at random."""
    hands = np.zeros((count, 3), np.int64)
    hands[:, role] = hand
    if role or size(hand) < DEALT[0]:
        hands[:, 0] += kitty
    rest = np.tile(_cards(plays.FULL_PACK - int(hands[0].sum())), (count, 1))
    rest = np.random.default_rng(rng.getrandbits(64)).permuted(rest, axis=1)
    missing = np.array(DEALT) - batch.size(hands[0])
    for seat, share in enumerate(np.split(rest, np.cumsum(missing)[:2], axis=1)):
        hands[:, seat] += share.sum(1)
    return Games.start(hands, np.full(count, kitty))


def opening_chance(hand: int, role: int, kitty: int, rng: Random) -> float:
    chance = search.judge(shipped(), opening_games(hand, role, kitty, OPENING_DEALS, rng)).chance
    return float(1 - chance.mean() if role else chance.mean())
