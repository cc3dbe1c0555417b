"""Settling against a banker who is one of the seats."""

from collections.abc import Mapping, Sequence

from cardgames_tui.rules.values import Hand, Result


def against_banker(
    banker: int, hands: Sequence[Hand], stakes: Sequence[int], multiples: Mapping[int, int]
) -> tuple[Result, ...]:
    """`multiples` has each other seat's multiple of its stake, negative where it lost."""
    payments = {seat: stakes[seat] * multiple for seat, multiple in sorted(multiples.items())}
    takings = " ".join(f"{-payment:+}" for payment in payments.values()).replace("-", "−")
    return tuple(
        Result(-sum(payments.values()), "banker", hand.kind, takings)
        if seat == banker
        else Result(payments[seat], "player", hand.kind, f"{stakes[seat]} × {abs(multiples[seat])}")
        for seat, hand in enumerate(hands)
    )
