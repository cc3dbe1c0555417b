"""Which puzzles of the ladder each player has solved."""

from datetime import datetime
from sqlite3 import Connection


def solved(database: Connection, player: str) -> dict[int, bool]:
    """By number, whether it has ever been solved without help."""
    rows = database.execute("SELECT number, unaided FROM puzzles WHERE player = ?", (player,))
    return {row["number"]: bool(row["unaided"]) for row in rows}


def mark_solved(
    database: Connection, player: str, number: int, when: datetime, unaided: bool
) -> None:
    """Solving it again keeps the first time, and the better result."""
    database.execute(
        "INSERT INTO puzzles (player, number, solved, unaided) VALUES (?, ?, ?, ?)"
        " ON CONFLICT (player, number) DO UPDATE SET unaided = max(unaided, excluded.unaided)",
        (player, number, when.isoformat(timespec="seconds"), unaided),
    )
