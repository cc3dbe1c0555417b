"""What the seat to play knows, by rank alone. Seats are roles: the landlord is 0."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Self

from cardgames_tui.rules.doudizhu import plays
from cardgames_tui.rules.doudizhu.board import Board
from cardgames_tui.rules.doudizhu.game import tally_cards
from cardgames_tui.rules.doudizhu.plays import Family, Play
from cardgames_tui.rules.game import View

DEALT = (20, 17, 17)


def size(cards: int) -> int:
    return sum(plays.counts(cards))


@dataclass(frozen=True)
class Position:
    """What the seat to move knows once play has begun, with every set of cards as a tally."""

    hand: int
    kitty: int
    history: tuple[int, ...]  # every turn from the landlord's first; 0 is a pass
    shown: int = 0  # the landlord's hand, when a peasant can see it

    @classmethod
    def seen_in(cls, view: View[Board]) -> Self:
        landlord = view.board.landlord or 0
        history = tuple(turn.play.cards if turn.play else 0 for turn in view.board.turns)
        shown = tally_cards(view.known(landlord)) if landlord != view.seat else 0
        return cls(
            tally_cards(view.known(view.seat)), tally_cards(view.board.kitty), history, shown
        )

    @property
    def role(self) -> int:
        return len(self.history) % 3

    @cached_property
    def unseen(self) -> int:
        return plays.FULL_PACK - self.hand - sum(self.history)

    @cached_property
    def left(self) -> tuple[int, ...]:
        return tuple(DEALT[role] - size(sum(self.history[role::3])) for role in range(3))

    @cached_property
    def leader(self) -> int | None:
        """Whose play stands to be beaten."""
        ago = next((ago for ago, cards in enumerate(self.history[:-3:-1], 1) if cards), None)
        return None if ago is None else (self.role - ago) % 3

    @cached_property
    def lead(self) -> Family | None:
        cards = next(filter(None, self.history[:-3:-1]), 0)
        return plays.classify(cards).family if cards else None

    @cached_property
    def plays(self) -> list[Play]:
        return list(plays.plays_in(self.hand, self.lead))

    @property
    def rivals_left(self) -> tuple[int, ...]:
        return self.left[:1] if self.role else self.left[1:]

    @cached_property
    def threats(self) -> list[Family]:
        """The strongest play of each kind and length that a rival might hold."""
        room, unseen = max(self.rivals_left), self.unseen
        possible = (f for f in plays.FAMILIES if f.size <= room and plays.holds(unseen, f.body))
        return list({(family.kind, family.length): family for family in possible}.values())

    @cached_property
    def runs(self) -> dict[int, int]:
        """Plays that start a run of unbeatable plays, with anything at all to finish.

        Each comes with the most bombs that its run can hold.
        """

        @cache
        def safe(family: Family) -> bool:
            return not any(threat.beats(family) for threat in self.threats)

        @cache
        def most_bombs(hand: int) -> int | None:
            # Kickers multiply the plays, and any that matter turn up in a small hand.
            options = plays.plays_in(hand) if size(hand) <= 12 else ()
            return max(runs_from(hand, options).values(), default=None)

        def runs_from(hand: int, options: Iterable[Play]) -> dict[int, int]:
            found = {}
            for family, cards in options:
                own = 1 if family.is_bomb else 0
                if cards == hand:
                    found[cards] = own
                elif safe(family) and (later := most_bombs(hand - cards)) is not None:
                    found[cards] = own + later
            return found

        return runs_from(self.hand, self.plays)

    def sure_wins(self) -> list[int]:
        """The plays that start a run: those with the most bombs first, and then going out."""
        return sorted(self.runs, key=lambda cards: (-self.runs[cards], cards != self.hand))
