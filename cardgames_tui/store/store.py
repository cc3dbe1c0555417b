"""The database on a thread of its own. It never raises: play goes on and `trouble` says why."""

import sqlite3
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from sqlite3 import Connection
from threading import Lock
from typing import Concatenate, ParamSpec, TypeVar

from cardgames_tui.rules.refusal import Refusal
from cardgames_tui.store import schema
from cardgames_tui.store.tables import Owner

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")
Write = Callable[[Connection], object]

FILE_NAME = "cardgames.db"
# Faults of the disk and of other programs. Any other error means that the file is damaged.
_PASSING_FAULTS = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_READONLY,
}
_FAULTS = (sqlite3.DatabaseError, OSError, ValueError, Refusal)


class Store:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self.owner = Owner(folder)
        self.trouble: Refusal | None = None
        self._thread = ThreadPoolExecutor(1, "store")
        self._database: Connection | None = None
        self._abandoned = False  # the file is left alone, and memory stands in for it
        self._unsaved: dict[str, Write] = {}
        self._guard = Lock()
        self._closed = False

    def read(
        self,
        query: Callable[Concatenate[Connection, Arguments], Answer],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Future[Answer]:
        """Sees every write made before it. If the file can't be read, it sees an empty one."""

        def run() -> Answer:
            try:
                return query(self._open(), *args, **kwargs)
            except _FAULTS as fault:
                self._note(fault)
            empty = schema.connect(":memory:")
            try:
                return query(empty, *args, **kwargs)
            finally:
                empty.close()

        return self._thread.submit(run)

    def write(self, writes: Mapping[str, Write]) -> Future[None]:
        """Commit these together. One that is still waiting is replaced by a later one with its
        key, and those that fail are tried again with the next."""
        with self._guard:
            self._unsaved.update(writes)
        return self._thread.submit(self._flush)

    def attempt(self, change: Callable[[Connection], Answer]) -> Future[Answer | None]:
        """One transaction with an answer, tried once. None if it couldn't be made."""
        return self._thread.submit(self._commit, change)

    def close(self) -> None:
        def finish() -> None:
            self._flush()
            if self._database:
                self._database.close()
            self.owner.retire()

        if not self._closed:
            self._closed = True
            self._thread.submit(finish).result()
            self._thread.shutdown()

    def _open(self) -> Connection:
        if self._database is None:
            if not self._abandoned:
                self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
            self._database = schema.connect(":memory:" if self._abandoned else self.path)
        return self._database

    def _commit(self, change: Callable[[Connection], Answer]) -> Answer | None:
        try:
            database = self._open()
            if not self._abandoned:
                self.owner.announce()
            with schema.transaction(database):
                return change(database)
        except _FAULTS as fault:
            self._note(fault)
            return None

    def _flush(self) -> None:
        with self._guard:
            writes, self._unsaved = self._unsaved, {}
        if not writes:
            return
        if not self._commit(lambda database: [write(database) for write in writes.values()]):
            with self._guard:
                self._unsaved = writes | self._unsaved
        elif not self._abandoned:
            self.trouble = None

    def _note(self, fault: Exception) -> None:
        code = getattr(fault, "sqlite_errorcode", 0) & 0xFF
        if isinstance(fault, OSError) or code in _PASSING_FAULTS:
            cause = getattr(fault, "strerror", fault)
            self.trouble = Refusal("not_saving", path=self.path, cause=cause)
            return
        damaged = Refusal("database_damaged", path=self.path, cause=str(fault))
        self.trouble = fault if isinstance(fault, Refusal) else damaged
        if self._database:
            self._database.close()
        self._database, self._abandoned = None, True
