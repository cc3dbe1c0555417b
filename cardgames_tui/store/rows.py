"""Reading stored values with care: SQLite keeps any type in any column, and files get edited."""

import json
from collections.abc import Iterable, Iterator
from sqlite3 import Row
from typing import Any

from cardgames_tui.store.record import LARGEST_PURSE

_TEXT_COLUMNS = {"player", "name", "game", "variant", "role", "hand", "finished"}
_NUMBER_COLUMNS = {"seat", "payment", "top_up", "purse", "net", "rounds", "wins"}


def is_number(value: object) -> bool:
    """Is it a whole number of a size that play could have stored?"""
    return type(value) is int and abs(value) <= LARGEST_PURSE


def _fits(column: str, value: object) -> bool:
    if column == "purse" and value is None:  # a practice round
        return True
    if column in _NUMBER_COLUMNS:
        return is_number(value)
    return column not in _TEXT_COLUMNS or isinstance(value, str)


def is_well_typed(row: Row) -> bool:
    return all(map(_fits, row.keys(), row))


def well_typed(rows: Iterable[Row]) -> Iterator[Row]:
    """Leaves out the rows that hold a value of the wrong type."""
    return filter(is_well_typed, rows)


def json_object(stored: Any) -> dict[str, Any] | None:
    """None if the stored value is anything else."""
    try:
        value = json.loads(stored)
    except (ValueError, TypeError, RecursionError):
        return None
    return value if isinstance(value, dict) else None
