"""Every kind of 斗地主 play: naming one, comparing two, and listing those in a hand.

Suits never matter, so a set of cards is one integer, a *tally*, with four bits a rank.
In hexadecimal each digit counts one rank, from the threes on the right to the big joker on the
left. Tallies add and subtract as the cards do.

>>> hex(tally("33356"))
'0x1103'
>>> hand = tally("33356") + tally("6BR")
>>> spell(hand - tally("333"))
'566BR'
>>> holds(hand, tally("66")), holds(hand, tally("55"))
(True, False)

`classify` names a play or says what is wrong with it. Plays are compared by their families.

>>> trio = classify(tally("3335")).family
>>> trio.kind
'trio_single'
>>> classify(tally("4443")).family.beats(trio)
True
>>> classify(tally("JQKA2"))
Traceback (most recent call last):
cardgames_tui.rules.refusal.Refusal: chain_top

`plays_in` lists a hand's answers to a lead.

>>> lead = classify(tally("44")).family
>>> [spell(play.cards) for play in plays_in(hand, lead)]
['66', 'BR']

No count is above 4, so the top bit of each digit, its *guard bit*, is free. Adding 6 to every digit
sets it just where there are two or more, so one addition finds every rank that makes a pair.

>>> hex((tally("333566") + 0x666666666666666) & GUARD)
'0x8008'
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

from cardgames_tui.rules.cards import RANKS
from cardgames_tui.rules.refusal import Refusal

ACE, TWO, SMALL_JOKER, BIG_JOKER = map(RANKS.index, "A2BR")
ONE = {rank: 1 << 4 * index for index, rank in enumerate(RANKS)}
GUARD = 0x888888888888888
JOKERS = ONE["B"] + ONE["R"]
FULL_PACK = 0x114444444444444
LARGEST_HAND = 20


def tally(ranks: Iterable[str]) -> int:
    return sum(ONE[rank] for rank in ranks)


def counts(cards: int) -> list[int]:
    return [cards >> 4 * rank & 15 for rank in range(len(RANKS))]


def spell(cards: int) -> str:
    return "".join([rank * (cards // one & 15) for rank, one in ONE.items() if cards & 15 * one])


def holds(hand: int, cards: int) -> bool:
    # A rank that runs short borrows its guard bit.
    return ((hand | GUARD) - cards) & GUARD == GUARD


class Shape(NamedTuple):
    """How a kind of play is built: a body of neighbouring ranks, and any kickers."""

    width: int  # cards of each rank in the body
    lengths: range  # how many ranks the body may span
    kicker_width: int = 0
    kickers_per_rank: int = 0


SHAPES = {
    "single": Shape(1, range(1, 2)),
    "pair": Shape(2, range(1, 2)),
    "trio": Shape(3, range(1, 2)),
    "trio_single": Shape(3, range(1, 2), 1, 1),
    "trio_pair": Shape(3, range(1, 2), 2, 1),
    "straight": Shape(1, range(5, 13)),
    "pair_chain": Shape(2, range(3, 11)),
    "plane": Shape(3, range(2, 7)),
    "plane_singles": Shape(3, range(2, 6), 1, 1),
    "plane_pairs": Shape(3, range(2, 5), 2, 1),
    "four_singles": Shape(4, range(1, 2), 1, 2),
    "four_pairs": Shape(4, range(1, 2), 2, 2),
    "bomb": Shape(4, range(1, 2)),
}
KINDS = (*SHAPES, "rocket")


class Family(NamedTuple):
    """The plays that differ only in their kickers, and so are equally strong."""

    kind: str
    length: int
    rank: int  # the body's lowest
    body: int
    size: int  # cards in all, kickers included

    @property
    def is_bomb(self) -> bool:
        return self.kind in ("bomb", "rocket")

    def beats(self, other: "Family") -> bool:
        if (self.kind, self.length) == (other.kind, other.length):
            return self.rank > other.rank
        return self.is_bomb and other.kind != "rocket"


class Play(NamedTuple):
    """A legal set of cards, as a tally, with the family that gives its strength."""

    family: Family
    cards: int


def _families() -> Iterator[Family]:
    for kind, (width, lengths, kicker_width, kickers_per_rank) in SHAPES.items():
        for length in lengths:
            top = ACE if length > 1 else TWO if width > 1 else BIG_JOKER
            size = length * (width + kicker_width * kickers_per_rank)
            for rank in range(top - length + 2):
                body = width * tally(RANKS[rank : rank + length])
                yield Family(kind, length, rank, body, size)
    yield Family("rocket", 1, SMALL_JOKER, JOKERS, 2)


FAMILIES = tuple(_families())


_Series = dict[int, Family]  # one kind and length, by the guard bit of each family's lowest rank
_ROCKET = Play(FAMILIES[-1], JOKERS)


@cache
def _over(lead: Family | None) -> list[tuple[int, list[tuple[int, int, _Series]]]]:
    """The answers to `lead`, by kind: what to add to a hand to set the guard bit of each rank that
    is wide enough, then each length with the ranks that it may start from."""
    kinds: dict[str, dict[int, _Series]] = {}
    for family in FAMILIES[:-1]:
        if lead is None or family.beats(lead):
            lengths = kinds.setdefault(family.kind, {})
            lengths.setdefault(family.length, {})[8 << 4 * family.rank] = family
    return [
        ((8 - SHAPES[kind].width) * (GUARD >> 3), [(n, sum(s), s) for n, s in lengths.items()])
        for kind, lengths in kinds.items()
    ]


def _kicker_fault(family: Family, kickers: int) -> str | None:
    if kickers & family.body // SHAPES[family.kind].width * 15:
        return "kicker_in_body"
    if holds(kickers, JOKERS):
        return "kicker_jokers"
    held = counts(kickers)
    if 4 in held:
        return "kicker_four"
    if SHAPES[family.kind].kicker_width == 2:
        return None if set(held) <= {0, 2} else "kicker_pairs"
    neighbours = (family.rank - 1, family.rank + family.length)
    if any(0 <= rank <= ACE and held[rank] == 3 for rank in neighbours):
        return "kicker_extends"
    return None


def _kicker_choices(family: Family, hand: int) -> Iterator[int]:
    shape = SHAPES[family.kind]
    width, count = shape.kicker_width, family.length * shape.kickers_per_rank
    spare = hand & ~(family.body // shape.width * 15)
    units = [width * one for one in ONE.values() if spare & 15 * one >= width * one]
    if count == 1:
        yield from units
        return
    for chosen in (combinations_with_replacement if width == 1 else combinations)(units, count):
        kickers = sum(chosen)
        if holds(spare, kickers) and not _kicker_fault(family, kickers):
            yield kickers


_WITH_KICKERS = {kind for kind, shape in SHAPES.items() if shape.kicker_width}


def plays_in(hand: int, lead: Family | None = None) -> Iterator[Play]:
    """The plays in a hand that beat `lead`, in a stable order. The full pack gives all 27,471."""
    return map(Play._make, bare_plays_in(hand, lead))


def bare_plays_in(hand: int, lead: Family | None) -> Iterator[tuple[Family, int]]:
    """The same as plain tuples, which are much quicker to make."""
    for margin, lengths in _over(lead):
        wide = chained = (hand + margin) & GUARD
        links = 1
        for length, allowed, series in lengths:
            while chained and links < length:
                chained &= wide >> 4 * links
                links += 1
            if not (starts := chained & allowed):
                break
            while starts:
                family = series[starts & -starts]
                starts &= starts - 1
                if family.kind in _WITH_KICKERS:
                    for kickers in _kicker_choices(family, hand):
                        yield family, family.body + kickers
                else:
                    yield family, family.body
    if hand & JOKERS == JOKERS and lead != _ROCKET.family:
        yield _ROCKET


@cache
def _families_sized(size: int) -> tuple[Family, ...]:
    return tuple(family for family in FAMILIES if family.size == size)


@lru_cache(4096)
def classify(cards: int) -> Play:
    """The one play these cards make, or a refusal that says what is wrong with them."""
    held = counts(cards)
    size = sum(held)
    faults = []
    for family in _families_sized(size):
        if holds(cards, family.body):
            fault = (
                _kicker_fault(family, cards - family.body) if family.kind in _WITH_KICKERS else None
            )
            if fault is None:
                return Play(family, cards)
            faults.append(fault)
    raise Refusal(faults[-1] if faults else _shape_fault(held), count=size)


def _shape_fault(held: list[int]) -> str:
    widths = {count for count in held if count}
    ranks = [rank for rank, count in enumerate(held) if count]
    if len(widths) == 1 and (width := widths.pop()) < 4 and len(ranks) * width > 3:
        if ranks[-1] > ACE:
            return "chain_top"
        if ranks[-1] - ranks[0] >= len(ranks):
            return "chain_gap"
        if sum(held) <= LARGEST_HAND:
            return "chain_short"
    return "no_play"
