"""The database's tables, and opening a file without harming one that isn't ours to change."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from cardgames_tui.rules.refusal import Refusal

IN_MEMORY = ":memory:"
BUSY_SECONDS = 5
OLDEST_SQLITE = (3, 24, 0)  # the first with ON CONFLICT ... DO UPDATE
LARGEST_CHECKED_BYTES = 8_000_000  # checking every page of more would slow the launch

# MIGRATIONS[n] takes a file from version n to n + 1. Never edit one that has been released.
MIGRATIONS = (
    """
    CREATE TABLE players (
        key TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        settings TEXT NOT NULL DEFAULT '{}'
    );
    CREATE TABLE rounds (
        id INTEGER PRIMARY KEY,
        uid TEXT NOT NULL UNIQUE,  -- what makes a round pay once
        finished TEXT NOT NULL,
        record TEXT NOT NULL
    );
    CREATE TABLE results (
        player TEXT NOT NULL,
        round INTEGER NOT NULL REFERENCES rounds,
        game TEXT NOT NULL,
        variant TEXT NOT NULL,
        seat INTEGER NOT NULL,
        role TEXT NOT NULL,
        hand TEXT NOT NULL,
        payment INTEGER NOT NULL,
        top_up INTEGER NOT NULL,
        purse INTEGER,  -- after the round. NULL for practice, as is nth
        nth INTEGER,
        PRIMARY KEY (player, round)
    ) WITHOUT ROWID;
    CREATE INDEX results_by_game ON results (player, game, round);
    CREATE INDEX results_by_count ON results (player, game, nth);
    CREATE TABLE purses (  -- with running totals, so that statistics never scan the rounds
        player TEXT NOT NULL,
        game TEXT NOT NULL,
        chips INTEGER NOT NULL,
        net INTEGER NOT NULL,
        rounds INTEGER NOT NULL,
        wins INTEGER NOT NULL,
        losses INTEGER NOT NULL,
        top_ups INTEGER NOT NULL,
        streak INTEGER NOT NULL,
        best_streak INTEGER NOT NULL,
        worst_streak INTEGER NOT NULL,
        best_win INTEGER NOT NULL,
        PRIMARY KEY (player, game)
    );
    CREATE INDEX purses_by_net ON purses (game, net);
    CREATE TABLE tallies (
        player TEXT NOT NULL,
        game TEXT NOT NULL,
        variant TEXT NOT NULL,
        role TEXT NOT NULL,
        hand TEXT NOT NULL,
        rounds INTEGER NOT NULL,
        wins INTEGER NOT NULL,
        PRIMARY KEY (player, game, variant, role, hand)
    ) WITHOUT ROWID;
    CREATE TABLE tables (
        id TEXT PRIMARY KEY,
        player TEXT NOT NULL,  -- empty for a shared table
        game TEXT NOT NULL,
        owner TEXT,  -- the running copy that has it open
        unfinished INTEGER NOT NULL,
        saved REAL NOT NULL,
        state TEXT NOT NULL
    );
    CREATE INDEX tables_by_player ON tables (player);
    """,
)


class Unusable(Refusal):
    """The file must be left alone: it is damaged, or too new for this program or its SQLite."""


@contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    # IMMEDIATE, so that what is read inside can't be changed by another copy before the write.
    database.execute("BEGIN IMMEDIATE")
    with database:
        yield


def _version(database: sqlite3.Connection, path: Path | str) -> int:
    version, tables = database.execute(
        "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
    ).fetchone()
    if version > len(MIGRATIONS):
        raise Unusable("database_newer", path=path, version=version)
    if version < 0 or bool(version) != bool(tables):
        raise Unusable("database_damaged", path=path, cause="not a cardgames database")
    return int(version)


def _migrate(database: sqlite3.Connection, path: Path | str) -> None:
    if _version(database, path) < len(MIGRATIONS):
        with transaction(database):
            for script in MIGRATIONS[_version(database, path) :]:
                for statement in script.split(";"):  # executescript would commit
                    database.execute(statement)
            database.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _columns(database: sqlite3.Connection) -> set[str]:
    query = """SELECT tables.name || '.' || columns.name
        FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns"""
    return {name for (name,) in database.execute(query)}


def _check_columns(database: sqlite3.Connection, path: Path | str) -> None:
    with closing(connect(IN_MEMORY)) as fresh:
        missing = _columns(fresh) - _columns(database)
    if missing:
        raise Unusable("database_damaged", path=path, cause=f"no column {min(missing)}")


def check_pages(database: sqlite3.Connection, path: Path | str) -> None:
    """Look for damage in the whole file, unless it is too large to read at a launch."""
    query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    if database.execute(query).fetchone()[0] > LARGEST_CHECKED_BYTES:
        return
    [(verdict,)] = database.execute("PRAGMA quick_check(1)")
    if verdict != "ok":
        raise Unusable("database_damaged", path=path, cause=verdict.splitlines()[-1])


def connect(path: Path | str) -> sqlite3.Connection:
    on_disk = path != IN_MEMORY
    if on_disk and sqlite3.sqlite_version_info < OLDEST_SQLITE:
        needed = ".".join(map(str, OLDEST_SQLITE))
        raise Unusable("sqlite_old", version=sqlite3.sqlite_version, needed=needed)
    # The rollback journal, not WAL: it leaves one file, which a read-only folder can still read.
    database = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
    try:
        database.row_factory = sqlite3.Row
        database.text_factory = lambda text: text.decode(errors="replace")
        _migrate(database, path)
        if on_disk:
            _check_columns(database, path)
        database.execute("PRAGMA synchronous = EXTRA")
    except BaseException:
        database.close()
        raise
    return database
