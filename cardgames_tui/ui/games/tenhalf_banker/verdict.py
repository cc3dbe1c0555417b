"""Why a seat won or lost a round of 庄家十点半."""

from cardgames_tui.rules.game import View
from cardgames_tui.rules.tenhalf_banker import Board
from cardgames_tui.rules.values import Hand
from cardgames_tui.text import Words


def verdict(words: Words, view: View[Board], seat: int) -> str:
    """For a finished round, in which every hand is shown."""
    mine, bankers = (view.game.hand(view.known(owner)) for owner in (seat, view.first))
    if seat == view.first:
        return _for_banker(words, view, bankers)
    if mine.kind != "points":
        return _named(words, "bust" if mine.kind == "bust" else "special", mine)
    if bankers.kind != "points":
        return _named(words, "banker_bust" if bankers.kind == "bust" else "banker_special", bankers)
    if mine.points != bankers.points:
        key = "points"
    else:
        key = "more_cards" if view.game.beats(mine, bankers) else "banker_level"
    return words(f"why.{key}", mine=f"{mine.points:g}", bankers=f"{bankers.points:g}")


def _for_banker(words: Words, view: View[Board], hand: Hand) -> str:
    standing = [view.game.hand(view.known(seat)) for seat in view.board.standing]
    if not standing:
        return words("why.nobody_in")
    if hand.kind != "points":
        return _named(words, "banker_bust" if hand.kind == "bust" else "banker_special", hand)
    lost = sum(view.game.beats(rival, hand) for rival in standing)
    beaten = len(standing) - lost
    return words("why.banker_points", points=f"{hand.points:g}", beaten=beaten, lost=lost)


def _named(words: Words, key: str, hand: Hand) -> str:
    return words(f"why.{key}", hand=words.brief(f"kind.{hand.kind}"), multiple=hand.multiple)
