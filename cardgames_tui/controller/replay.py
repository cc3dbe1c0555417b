"""What the player whose round it was may see of it afterwards."""

from cardgames_tui.controller.updates import Frame, frames
from cardgames_tui.rules.refusal import Refusal
from cardgames_tui.store.ledger import LOCAL_PLAYER
from cardgames_tui.store.record import Record


class Replay:
    """A finished round, step by step from one seat."""

    def __init__(self, record: Record, player: str) -> None:
        self.record = record
        ending = record.round.view(record.seat)
        people_kept_cards_hidden = any(
            None in hand for name, hand in zip(record.names, ending.hands, strict=False) if name
        )
        # On a server, cards that other people never had to show stay theirs. Playing on from the
        # record would give them away just as well. The local player has the whole file anyway.
        self.may_open_hands = player == LOCAL_PLAYER or not people_kept_cards_hidden

    def frames(self, hands_open: bool = False) -> list[Frame]:
        if hands_open and not self.may_open_hands:
            raise Refusal("not_now")
        return frames(self.record, [self.record.seat], all_seeing=hands_open)

    def step_before(self, move: int) -> int:
        """The step at which that move was still to be made."""
        return self.record.round.marks[move] - 1

    def move_after(self, step: int) -> int:
        """The move to play on from. At the end of the round it is the player's last choice."""
        played = self.record.round
        move = sum(mark <= step for mark in played.marks)
        if move < len(played.moves):
            return move
        return max(played.decisions([self.record.seat]), default=0)
