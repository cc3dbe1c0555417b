"""The values that every game is played with."""

from collections.abc import Iterator
from typing import NamedTuple, Self, TypeVar

from cardgames_tui.rules.cards import RANKS, Card, Cards, fold, parse_cards
from cardgames_tui.rules.refusal import Malformed

STARTING_PURSE = 1000
SMALLEST_STAKE = 10
LARGEST_BET = 100

Item = TypeVar("Item")


class Reading(NamedTuple):
    """What cards with a wild among them are taken for. Their number gives the play's length."""

    kind: str
    rank: str  # the lowest of the body


class Action(NamedTuple):
    """What a seat does.

    Records write it as text: `pass`, `bid 2`, `play: 3s 3h`, or `play pair K: Ks 7h`.
    """

    verb: str
    amount: int | None = None
    cards: Cards = ()
    reading: Reading | None = None

    def __str__(self) -> str:
        head = self.verb if self.amount is None else f"{self.verb} {self.amount}"
        if self.reading:
            head = " ".join((head, *self.reading))
        return f"{head}: {' '.join(map(str, self.cards))}" if self.cards else head

    @property
    def without_suits(self) -> Self:
        """Equal for the same move in any suits and any order of cards."""
        return self._replace(cards=tuple(sorted(Card(card.rank) for card in self.cards)))

    @classmethod
    def parse(cls, text: str) -> Self:
        head, _, cards = fold(text).partition(":")
        match head.split():
            case [verb] if verb.isidentifier():
                return cls(verb, None, parse_cards(cards))
            case [verb, amount] if verb.isidentifier() and amount.isdecimal() and len(amount) < 10:
                return cls(verb, int(amount), parse_cards(cards))
            case [verb, kind, rank] if kind.isidentifier() and rank.upper() in set(RANKS) and cards:
                return cls(verb, None, parse_cards(cards), Reading(kind, rank.upper()))
        raise Malformed("not_an_action", text=text[:40])


PASS = Action("pass")


class Event(NamedTuple):
    """Something the whole table saw happen. Secrets travel in views, never here."""

    kind: str
    seat: int | None = None
    amount: int = 0
    cards: Cards = ()
    hand: str = ""  # the id of a kind of hand
    other: int | None = None
    read_as: str = ""  # in a game with wilds, the rank that each of the cards stands for


class Deal(NamedTuple):
    """All the chance in a round."""

    cards: Cards  # top first
    first: int  # the seat that opens or banks
    lots: tuple[int, ...]  # the seats in random order, for ties that are drawn
    drawn: str = ""  # a rank, in a game that draws one


class Carry(NamedTuple):
    """What one round leaves to the next."""

    first: int | None = None
    pack: Cards = ()


class Result(NamedTuple):
    """What one seat won or lost in a round, and why."""

    payment: int
    role: str = "player"
    hand: str = ""  # the kind of hand to remember this round by
    working: str = ""  # the sum behind the payment, such as "30 × 2"


class Outcome(NamedTuple):
    """How a round ended, and what it hands on to the next."""

    results: tuple[Result, ...]  # one a seat; the house takes up any difference from zero
    carry: Carry
    void: bool = False  # nobody would play: deal again


class Hand(NamedTuple):
    """A hand's name and its place in the order."""

    kind: str
    strength: tuple[int, ...]
    multiple: int = 1
    points: float | None = None
    readings: tuple[Reading, ...] = ()  # in a game with wilds, the strongest first


def put(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])


def around(first: int, seats: int) -> Iterator[int]:
    """Every seat once, in playing order."""
    return ((first + offset) % seats for offset in range(seats))


def deal_round(cards: Cards, hands: int, each: int, first: int = 0) -> tuple[Cards, ...]:
    """One card at a time, starting with `first`."""
    return tuple(cards[(seat - first) % hands : hands * each : hands] for seat in range(hands))


def bets(purse: int) -> tuple[Action, ...]:
    stakes = range(SMALLEST_STAKE, min(LARGEST_BET, purse) + 1, SMALLEST_STAKE)
    return tuple(Action("bet", stake) for stake in stakes)


def share(pot: int, winners: list[int]) -> dict[int, int]:
    """Equal shares, with the odd chips to the first winner."""
    each, odd = divmod(pot, len(winners))
    shares = dict.fromkeys(winners, each)
    shares[winners[0]] += odd
    return shares
