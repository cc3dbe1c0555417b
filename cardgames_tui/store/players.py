"""Visitors' names and settings. The local player's are in the settings file instead."""

import json
from dataclasses import asdict
from sqlite3 import Connection

from cardgames_tui.store.rows import json_object
from cardgames_tui.store.settings import Settings, from_table


def settings_of(database: Connection, player: str) -> Settings | None:
    row = database.execute("SELECT * FROM players WHERE key = ?", (player,)).fetchone()
    if row is None:
        return None
    return from_table({**(json_object(row["settings"]) or {}), "name": row["name"]})[0]


def remember(database: Connection, player: str, settings: Settings) -> None:
    stored = json.dumps(asdict(settings), ensure_ascii=False)
    database.execute("REPLACE INTO players VALUES (?, ?, ?)", (player, settings.name, stored))
