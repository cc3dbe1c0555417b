"""How the cards get from one frame to the next: which are dealt, and which turn over, and when.

Time is counted in ticks, which are twentieths of a second at normal speed.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from cardgames_tui.rules.cards import Faces
from cardgames_tui.rules.values import around
from cardgames_tui.ui.drawing.cards import Fan

FLIGHT_TICKS = 4
TURN_TICKS = 2
SUSPENSE_TICKS = 8  # a hand's last card is held up this long before it turns
Place = tuple[int, int]  # whose hand, and which card of it


@dataclass(frozen=True)
class CardMotion:
    """The tick at which each new card leaves the pack, and at which each card starts to turn."""

    leaves: dict[Place, int]
    turns: dict[Place, int]
    held_up: Place | None = None

    @classmethod
    def between(
        cls, before: Sequence[Faces], after: Sequence[Faces], first: int, suspense: bool
    ) -> Self:
        """Cards go round from the `first` hand. `before` is empty at the start of a round."""
        before = before or [()] * len(after)
        places = [
            (owner, card)
            for card in range(max(map(len, after)))
            for owner in around(first, len(after))
            if card < len(after[owner])
        ]
        dealt = [(owner, card) for owner, card in places if card >= len(before[owner])]
        leaves = {place: tick for tick, place in enumerate(dealt)}
        # In a whole deal one's own cards come face up. A single card is turned where it lands.
        turning = [
            (owner, card)
            for owner, card in places
            if after[owner][card]
            and (len(dealt) == 1 if (owner, card) in leaves else not before[owner][card])
        ]
        start = len(dealt) + FLIGHT_TICKS - 1 if dealt else 0
        turns = {
            (owner, card): start + TURN_TICKS * number
            for number, (owner, card) in enumerate(turning)
        }
        if suspense and turning and all(after[turning[-1][0]]):
            turns[turning[-1]] += SUSPENSE_TICKS
            return cls(leaves, turns, turning[-1])
        return cls(leaves, turns)

    @property
    def ticks(self) -> int:
        landings = [tick + FLIGHT_TICKS for tick in self.leaves.values()]
        return max([*landings, *(tick + TURN_TICKS for tick in self.turns.values())], default=0)

    def fan(self, owner: int, hand: Faces, tick: int) -> Fan:
        """The hand as it stands at that tick."""
        arriving = {
            card: (tick - leaves + 1) / (FLIGHT_TICKS + 1) if tick >= leaves else -1.0
            for (whose, card), leaves in self.leaves.items()
            if whose == owner and tick < leaves + FLIGHT_TICKS
        }
        waits = {card: at - tick for (whose, card), at in self.turns.items() if whose == owner}
        faces = tuple(None if waits.get(card, -1) >= 0 else face for card, face in enumerate(hand))
        turning = [card for card, wait in waits.items() if -TURN_TICKS < wait <= 0]
        raised = [
            card
            for card, wait in waits.items()
            if (owner, card) == self.held_up and 0 < wait <= SUSPENSE_TICKS
        ]
        return Fan((faces,), raised, arriving=arriving, turning=turning)
