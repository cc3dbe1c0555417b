"""How good three cards are, by counting every hand."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement
from math import comb, prod

from cardgames_tui.rules.cards import PACK, Card, Cards
from cardgames_tui.rules.game import AnyGame

Strength = tuple[int, ...]


def _draws(pack: Counter[Card], count: int) -> Iterator[tuple[Cards, int]]:
    """Each different draw, with the number of ways to make it."""
    for cards in combinations_with_replacement(PACK, count):
        if ways := prod(comb(pack[card], cards.count(card)) for card in set(cards)):
            yield cards, ways


def _census(game: AnyGame, pack: Counter[Card], held: Cards = ()) -> Counter[Strength]:
    census: Counter[Strength] = Counter()
    for cards, ways in _draws(pack, 3 - len(held)):
        census[game.hand(held + cards).strength] += ways
    return census


def _share_below(census: Counter[Strength]) -> dict[Strength, float]:
    shares, below, hands = {}, 0, census.total()
    for strength in sorted(census):
        shares[strength] = below / hands
        below += census[strength]
    return shares


@cache
def _percentiles(game: AnyGame) -> dict[Strength, float]:
    return _share_below(_census(game, Counter(game.pack)))


def percentile(game: AnyGame, cards: Cards) -> float:
    """The share of all hands that this one beats."""
    return _percentiles(game)[game.hand(cards).strength]


def winning_chance(game: AnyGame, turned: Cards) -> float:
    """Against one unknown hand. Exact with three turned; before that, the cards still face down
    are not taken out of the banker's pack."""
    pack = Counter(game.pack) - Counter(turned)
    mine, theirs = _census(game, pack, turned), _census(game, pack)
    theirs.update(dict.fromkeys(mine, 0))
    below = _share_below(theirs)
    return sum(ways * below[strength] for strength, ways in mine.items()) / mine.total()
