"""SQLite's connection: it gives freed space back, and leaves room on a full disk to delete."""

import shutil
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

_PAGE = 16384  # Most of a database is tables and results, each one large value.
_PAGES_AT_ONCE = 128
_RESERVE = 2 * _PAGES_AT_ONCE * _PAGE
"""Deleting and shrinking write to the log, so the disk must keep this much free."""
_PATIENCE_MS = 60_000
_NO_SPILLING = "cache_spill=999999999"
"""So that only a commit writes to the log. Unlike OFF, a number can change in a transaction."""
_PRAGMAS = (
    f"busy_timeout={_PATIENCE_MS}",
    f"page_size={_PAGE}",
    "journal_mode=WAL",
    f"journal_size_limit={_RESERVE}",
    "synchronous=FULL",
    "checkpoint_fullfsync=ON",  # On macOS a plain fsync leaves the data in the drive's cache.
    "foreign_keys=ON",
    _NO_SPILLING,
    "secure_delete=FAST",  # Debian's default writes zeros, so deleting would need room.
)


class SqliteConnection(sqlite3.Connection):
    # Before 3.51.3 a commit could race with another's checkpoint.
    _committing = threading.Lock()
    _shrinking = threading.Lock()

    def __init__(self, database: str, **options: Any) -> None:
        # A cached statement keeps its last values, which may be megabytes on every connection.
        super().__init__(database, isolation_level="IMMEDIATE", cached_statements=0, **options)
        self._file = Path(database)
        for pragma in _PRAGMAS:
            self.execute(f"PRAGMA {pragma}")

    def commit(self) -> None:
        if not self.in_transaction:
            return
        n_free = self._count("freelist_count")
        if not n_free:
            self._require_room()
        self._commit()
        if n_free > _PAGES_AT_ONCE // 2 and self._shrinking.acquire(blocking=False):
            try:
                self._shrink()
            finally:
                self._shrinking.release()

    @contextmanager
    def spilling(self) -> Iterator[None]:
        """What is written meanwhile goes to the log at once, and leaves it again on a failure."""
        if not self.in_transaction:  # Whoever holds the database may be waiting to commit.
            self.execute("BEGIN IMMEDIATE")
        self.execute("PRAGMA cache_spill=1")
        try:
            with self._committing:
                yield
        except BaseException:
            self._give_up()
            raise
        finally:
            self.execute(f"PRAGMA {_NO_SPILLING}")

    def _count(self, pragma: str) -> int:
        return int(self.execute(f"PRAGMA {pragma}").fetchall()[0][0])

    def _commit(self) -> None:
        try:
            with self._committing:
                super().commit()
        except sqlite3.OperationalError:
            self._give_up()
            raise

    def _give_up(self) -> None:
        self.rollback()
        self._empty_log()

    def _require_room(self) -> None:
        """New pages go to the log and then to the file. If only the first fitted, it would stay."""
        growth = self._count("page_count") * self._count("page_size") - self._file.stat().st_size
        if growth <= 0:
            return
        # The growth includes that of earlier commits, which have their room in the log already.
        logged = min(growth, Path(f"{self._file}-wal").stat().st_size)
        if shutil.disk_usage(self._file.parent).free < 2 * growth - logged + _RESERVE:
            self._give_up()
            refusal = sqlite3.OperationalError("database or disk is full")
            refusal.sqlite_errorcode = sqlite3.SQLITE_FULL
            raise refusal

    def _empty_log(self) -> None:
        """Waits for nobody, since a writer may be waiting for the lock that this holds."""
        self.execute("PRAGMA busy_timeout=0")
        with suppress(sqlite3.OperationalError), self._committing:
            self.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        self.execute(f"PRAGMA busy_timeout={_PATIENCE_MS}")

    def _shrink(self) -> None:
        """In small steps, which need little room and let other writers in."""
        with suppress(sqlite3.OperationalError):  # The next commit tries again.
            while self._count("auto_vacuum") and self._count("freelist_count"):
                self.executescript(f"BEGIN IMMEDIATE; PRAGMA incremental_vacuum({_PAGES_AT_ONCE})")
                self._commit()
                self._empty_log()
        self.rollback()

    def allow_shrinking(self) -> None:
        """Rewrites a file that was made without the map of pages which shrinking needs."""
        if not self._count("auto_vacuum"):
            self.executescript("PRAGMA auto_vacuum=INCREMENTAL; VACUUM")
            self._empty_log()
