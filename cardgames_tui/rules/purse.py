"""What happens to a purse between rounds: it is paid, and topped up once it can't stake."""

from collections.abc import Iterable

from cardgames_tui.rules.values import SMALLEST_STAKE, STARTING_PURSE, Outcome


def is_broke(chips: int) -> bool:
    return chips < SMALLEST_STAKE


def top_up(chips: int) -> int:
    """What the house adds to that purse before the next round."""
    return STARTING_PURSE - chips if is_broke(chips) else 0


def after_payment(purses: Iterable[int], outcome: Outcome) -> tuple[int, ...]:
    results = zip(purses, outcome.results, strict=True)
    return tuple(chips + result.payment for chips, result in results)


def before_payment(purses: Iterable[int], outcome: Outcome) -> tuple[int, ...]:
    results = zip(purses, outcome.results, strict=True)
    return tuple(chips - result.payment for chips, result in results)
