"""History and statistics in words, for both the screens and the commands."""

from datetime import datetime

from cardgames_tui.rules import catalogue
from cardgames_tui.store.reports import Played, Statistics
from cardgames_tui.text import Words
from cardgames_tui.text.phrases import percent, signed

BEST_HANDS = 4
HISTORY_WIDTHS = (-6, 11, 14, 8, 14, -6, -8)


def history_cells(words: Words, played: Played) -> list[str]:
    words = words.about(catalogue.variants(played.game)[played.variant])
    purse = words("fact.practice") if played.purse is None else f"{played.purse:,}"
    return [
        str(played.id),
        f"{datetime.fromisoformat(played.finished).astimezone():%m-%d %H:%M}",
        words.brief("game.name"),
        words.brief(f"role.{played.role}"),
        played.hand and words.brief(f"kind.{played.hand}"),
        signed(played.payment),
        "↑" * bool(played.top_up) + purse,
    ]


def _record(words: Words, wins: int, rounds: int) -> str:
    return words("stats.record", wins=wins, rounds=rounds, share=percent(wins / max(1, rounds)))


def totals(words: Words, statistics: Statistics) -> list[tuple[str, str]]:
    purse = statistics.purse
    streak = "won" if purse.streak > 0 else "lost" if purse.streak else "none"
    figures = {
        "purse": f"{purse.chips:,}",
        "net": signed(purse.net),
        "wins": _record(words, purse.wins, purse.rounds),
        "best_win": signed(purse.best_win),
        "streak": words(f"stats.streak_{streak}", count=abs(purse.streak)),
        "streaks": words("stats.streaks_value", won=purse.best_streak, lost=purse.worst_streak),
        "top_ups": str(purse.top_ups),
    }
    return [(words(f"stats.{name}"), figure) for name, figure in figures.items()]


def details(words: Words, game: str, statistics: Statistics) -> list[tuple[str, str]]:
    variants = catalogue.variants(game)
    lines = [
        (words.brief(f"role.{role}"), _record(words, wins, rounds))
        for role, (rounds, wins) in sorted(statistics.roles.items())
    ]
    best: dict[str, int] = {}
    for variant, hand, times in statistics.best_hands:
        name = words.about(variants[variant]).brief(f"kind.{hand}")
        best[name] = best.get(name, 0) + times
    hands = [(name, f"×{times}") for name, times in best.items()][:BEST_HANDS]
    return lines + [(words("stats.best_hands"), "")] * bool(hands) + hands
