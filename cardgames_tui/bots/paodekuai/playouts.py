"""Playing a guessed deal to its end, with `counting` in every seat."""

from typing import NamedTuple

from cardgames_tui.bots.paodekuai.counting import answer_with, lead_with
from cardgames_tui.bots.paodekuai.position import Position
from cardgames_tui.bots.shedding.ending import Move
from cardgames_tui.rules.paodekuai.scoring import BOMB_POINTS, Debt


class Ended(NamedTuple):
    """How a playout ended for the seat that is choosing."""

    points: int
    went_out: bool


def play_out(position: Position, rivals_hands: tuple[int, ...], first: Move) -> Ended:
    hands, left = [position.hand, *rivals_hands], list(position.left)
    unplayed, seats = position.hand + position.unseen, len(hands)
    lead, leader, mover, (family, cards) = position.lead, position.leader, 0, first
    bombers = []
    while True:
        if family:
            lead, leader = family, mover
            if cards == hands[mover]:
                break
            hands[mover] -= cards
            left[mover] -= family.size
            unplayed -= cards
        mover = (mover + 1) % seats
        hand, rivals_left = hands[mover], (*left[mover + 1 :], *left[:mover])
        if lead and mover != leader:
            always = position.always_beats
            family, cards = answer_with(hand, lead, unplayed - hand, rivals_left, always)
        else:
            if lead and lead.is_bomb:
                bombers.append(mover)
            family, cards = lead_with(hand, unplayed - hand, rivals_left)
    if lead and lead.is_bomb:
        bombers.append(mover)
    for_bombs = BOMB_POINTS * (seats * bombers.count(0) - len(bombers))
    return Ended(for_bombs + _card_points(position, left, mover), mover == 0)


def _card_points(position: Position, left: list[int], winner: int) -> int:
    def owed_by(role: int) -> int:
        shut_out = not position.has_played[role] and left[role] == position.left[role]
        return Debt(role, left[role], shut_out, position.bird in (role, winner)).points

    return sum(map(owed_by, position.rivals)) if winner == 0 else -owed_by(0)
