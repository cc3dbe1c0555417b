"""Who becomes the landlord, by points (叫分) or by robbing (抢地主), and who doubles."""

from collections.abc import Iterator

from cardgames_tui.rules.doudizhu.board import SEATS, Board
from cardgames_tui.rules.values import PASS, SMALLEST_STAKE, Action, Event, around

TOP_BID = 3
CALL, ROB, DOUBLE, SHOW_HAND = map(Action, ("call", "rob", "double", "show_hand"))


def offers(board: Board, seat: int, robbing: bool) -> Iterator[tuple[Action, int]]:
    """What the seat may do besides passing, each with the stake that its purse must cover."""
    if board.phase == "doubling":
        yield DOUBLE, 2 * board.stake
        if seat == board.landlord and not board.shown:
            yield SHOW_HAND, 2 * board.stake
    elif not robbing:
        for bid in range(board.bid + 1, TOP_BID + 1):
            yield Action("bid", bid), SMALLEST_STAKE * bid
    elif board.bid:
        yield ROB, 2 * board.stake
    else:
        yield CALL, SMALLEST_STAKE


def as_event(board: Board, seat: int, action: Action, robbing: bool) -> Event:
    if action != PASS:
        return Event(action.verb, seat, action.amount or 0)
    if board.phase == "doubling":
        return Event("no_double", seat)
    return Event("no_rob" if robbing and board.bid else "no_bid", seat)


def next_bidder(board: Board, first: int) -> int | None:
    spoken = len(board.calls)
    if board.callers("bid") and board.bid == TOP_BID:
        return None
    if spoken < SEATS:
        return (first + spoken) % SEATS
    if spoken == SEATS and board.callers("rob"):
        return board.callers("call")[0]  # the caller's last word
    return None


def highest_bidder(board: Board) -> int | None:
    return next(reversed(board.callers("bid", "call", "rob")), None)


def next_doubler(board: Board, landlord: int) -> int | None:
    """The peasants choose first, so that they can't see a shown hand before they double."""
    decided = board.callers("double", "no_double")
    return next((seat for seat in around(landlord + 1, SEATS) if seat not in decided), None)
