"""Certain wins: moves that win however the unseen cards lie and whatever the rivals do.

The line that follows may depend only on what the seat sees. It asks nothing of a partner but to go
out when they can, and otherwise to pass. The search keeps the set of layouts that are still
possible, and narrows it by each move of the others. It needs no network.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from cardgames_tui.bots.doudizhu.layouts import Layouts
from cardgames_tui.bots.doudizhu.position import Position
from cardgames_tui.rules.doudizhu import plays
from cardgames_tui.rules.doudizhu.plays import Family

FEW_CARDS = 18  # in the three hands together
MOST_STATES = 50_000  # a count and not a time, so that a position has one answer on any machine

Move = tuple[Family | None, int]  # a family and its cards
_PASS: Move = (None, 0)


class CertainWins(NamedTuple):
    """The moves that are known to win for certain."""

    doublings: Mapping[int, int]  # for each move's tally, the doublings that it makes sure of
    complete: bool  # whether every other move is known not to be certain


class _State(NamedTuple):
    """A point in the search. Tuples go by role."""

    mover: int
    lead: Family | None
    leader: int
    spent: tuple[int, ...]  # the cards played since the search began
    left: tuple[int, ...]
    layouts: int
    spring: bool  # whether a win would still be a spring
    owed: int  # how many more doublings the line must bring


class _OutOfWork(Exception):
    """The search has looked at `MOST_STATES` states."""


@lru_cache(1024)
def _most_doublings(hand: int, spring: bool) -> int:
    return plays.counts(hand).count(4) + [plays.holds(hand, plays.JOKERS), spring].count(True)


def _spring_is_open(position: Position) -> bool:
    if position.role:
        return not any(position.history[3::3])
    return not any(position.history[1::3] + position.history[2::3])


class _Search:
    """Finds which of one position's moves win in a set of layouts."""

    def __init__(self, position: Position, layouts: Layouts) -> None:
        self._position, self._layouts, self._seat = position, layouts, position.role
        self._known: dict[_State, bool] = {}
        self._plays: dict[tuple[int, Family | None], list[tuple[Family, int]]] = {}

    def winners(self, moves: list[Move], layouts: int, doublings: int) -> Iterator[Move]:
        position = self._position
        leader = self._seat if position.leader is None else position.leader
        spring = _spring_is_open(position)
        state = _State(
            self._seat, position.lead, leader, (0, 0, 0), position.left, layouts, spring, doublings
        )
        return (move for move in moves if self._wins_after(state, move, layouts))

    def _is_rival(self, role: int) -> bool:
        return (role == 0) != (self._seat == 0)

    def _plays_in(self, cards: int, lead: Family | None) -> list[tuple[Family, int]]:
        """The longest and highest first, since they settle a line soonest."""
        if (cards, lead) not in self._plays:
            found = plays.bare_plays_in(cards, lead)
            self._plays[cards, lead] = sorted(found, key=lambda p: (-p[0].size, -p[0].rank))
        return self._plays[cards, lead]

    def _wins_after(self, state: _State, move: Move, layouts: int) -> bool:
        mover, lead, leader, spent, left, _, spring, owed = state
        family, cards = move
        following = (mover + 1) % 3
        if family is None:
            lead = None if following == leader else lead
        else:
            if owed and family.is_bomb and mover == self._seat:
                owed -= 1
            if family.size == left[mover]:
                return not self._is_rival(mover) and owed <= (1 if spring else 0)
            lead, leader, spring = family, mover, spring and not self._is_rival(mover)
            spent = (*spent[:mover], spent[mover] + cards, *spent[mover + 1 :])
            left = (*left[:mover], left[mover] - family.size, *left[mover + 1 :])
        if owed and owed > _most_doublings(self._position.hand - spent[self._seat], spring):
            return False
        return self._wins(_State(following, lead, leader, spent, left, layouts, spring, owed))

    def _wins(self, state: _State) -> bool:
        won = self._known.get(state)
        if won is None:
            if len(self._known) >= MOST_STATES:
                raise _OutOfWork
            if state.mover == self._seat:
                won = any(self._wins_after(state, m, state.layouts) for m in self._own_moves(state))
            else:
                won = all(self._wins_after(state, *each) for each in self._others_moves(state))
            self._known[state] = won
        return won

    def _own_moves(self, state: _State) -> Iterator[Move]:
        yield from self._plays_in(self._position.hand - state.spent[self._seat], state.lead)
        if state.lead:
            yield _PASS

    def _others_moves(self, state: _State) -> Iterator[tuple[Move, int]]:
        """Each move that another seat might make, with the layouts in which it would."""
        mover = state.mover
        staying = state.layouts  # those in which the seat has not gone out, which is tried first
        unseen = self._position.unseen - sum(state.spent) + state.spent[self._seat]
        may_only_go_out = state.lead and not self._is_rival(mover)
        for family, cards in self._plays_in(unseen, state.lead):
            if family.size > state.left[mover]:
                continue
            goes_out = family.size == state.left[mover]
            if may_only_go_out and not goes_out:
                break
            if holding := staying & self._layouts.holding(mover, state.spent[mover] + cards):
                yield (family, cards), holding
                if goes_out:
                    staying &= ~holding
        if state.lead and staying:
            yield _PASS, staying


def _layouts_to_try(position: Position, layouts: Layouts) -> Iterator[int]:
    yield layouts.all
    if position.role:
        # A line may rest on what a partner's pass showed, so later turns must remember it too.
        likely = layouts.unable_to_go_out(3 - position.role, position.history)
        if likely not in (0, layouts.all):
            yield likely


def _runs(position: Position) -> dict[int, int]:
    """No rival plays during a run, so it keeps a spring that is still open."""
    spring = 1 if _spring_is_open(position) else 0
    return {cards: bombs + spring for cards, bombs in position.runs.items()}


@lru_cache(64)
def certain_wins(position: Position) -> CertainWins:
    """With more than `FEW_CARDS` left, only runs of unbeatable plays are found."""
    doublings = _runs(position)
    if sum(position.left) > FEW_CARDS:
        return CertainWins(doublings, complete=False)
    layouts = Layouts(position)
    search = _Search(position, layouts)
    moves: list[Move] = [*position.plays, _PASS] if position.lead else [*position.plays]
    most_doublings = _most_doublings(position.hand, _spring_is_open(position))
    with suppress(_OutOfWork):
        for possible in _layouts_to_try(position, layouts):
            for wanted in range(most_doublings + 1):
                unproved = [move for move in moves if doublings.get(move[1], -1) == wanted - 1]
                for _, cards in search.winners(unproved, possible, wanted):
                    doublings[cards] = wanted
            if doublings:
                break
        return CertainWins(doublings, complete=True)
    return CertainWins(doublings, complete=False)
