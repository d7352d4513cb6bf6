"""The database as a whole: locking its folder, migrating it, backing it up and restoring it."""

import logging
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from filelock import FileLock, Timeout
from sqlalchemy import Connection, Engine
from sqlalchemy.exc import ArgumentError, DBAPIError

from aliquot.db import connect, now
from aliquot.errors import SetupError
from aliquot.resources import MIGRATIONS
from aliquot.settings import Settings
from aliquot.sqlite_file import SqliteConnection

log = logging.getLogger(__name__)


def _make_data_dir(settings: Settings) -> None:
    try:
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SetupError(
            f"The data folder {settings.data_dir} cannot be made ({error.strerror}); "
            "choose another with --data-dir."
        ) from error


@contextmanager
def data_dir_locked(settings: Settings) -> Iterator[None]:
    """The system frees the lock when its process ends, however it ends."""
    _make_data_dir(settings)
    lock = FileLock(settings.data_dir / "aliquot.lock")
    try:
        lock.acquire(blocking=False)
    except OSError as error:
        problem = "is in use by another Aliquot; stop that one, or"
        if not isinstance(error, Timeout):
            problem = f"cannot be written to ({error.strerror});"
        raise SetupError(
            f"The data folder {settings.data_dir} {problem} choose another with --data-dir."
        ) from error
    try:
        yield
    finally:
        lock.release()


def _check_sqlite() -> None:
    if sqlite3.sqlite_version_info < (3, 35):  # The first with UPDATE ... RETURNING.
        raise SetupError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Aliquot needs 3.35 or later; "
            "use a newer one, as `uv run --managed-python aliquot` does."
        )


def _name_database(settings: Settings, is_new: bool = False) -> None:
    """A shell that lacks the server's settings reaches another database, which must be seen."""
    line = f"The database is {settings.database_name}{', newly made' * is_new}."
    if is_new and settings.database_url is None:
        line += " For a lab server's database, set ALIQUOT_DATABASE_URL."
    print(line, file=sys.stderr, flush=True)


@contextmanager
def open_database(settings: Settings) -> Iterator[Engine]:
    """The database, migrated to this release."""
    if settings.database_url is None:
        _make_data_dir(settings)
    try:
        engine = connect(settings.database)
        if engine.dialect.name == "sqlite":
            _check_sqlite()
        is_new = migrate(engine)
    except (ArgumentError, ImportError) as error:
        raise SetupError(
            "ALIQUOT_DATABASE_URL should look like postgresql://user:password@host/name."
        ) from error
    except DBAPIError as error:
        cause = str(error.orig).splitlines()[0]
        raise SetupError(
            f"The database {settings.database_name} cannot be opened: {cause}"
        ) from error
    _name_database(settings, is_new)
    try:
        yield engine
    finally:
        engine.dispose()


def alembic_config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def _is_newer(revision: str) -> bool:
    scripts = ScriptDirectory.from_config(alembic_config())
    return revision not in {script.revision for script in scripts.walk_revisions()}


def migrate(engine: Engine, target: str = "head") -> bool:
    """In one transaction, and one process at a time. True if the database was empty."""
    scripts = ScriptDirectory.from_config(alembic_config())
    with engine.connect() as connection:
        current = MigrationContext.configure(connection).get_current_revision()
        if current == scripts.get_current_head():
            return False
        if current and _is_newer(current):
            raise SetupError("The database was written by a newer Aliquot; upgrade this one.")
        if engine.dialect.name == "sqlite":
            if current:
                _keep_copy(Path(str(engine.url.database)), f"schema-{current}")
            connection.detach()  # It must not return to the pool with its foreign keys off.
            # Altering a table drops and remakes it, which would cascade to its children.
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            connection.exec_driver_sql("PRAGMA cache_spill=1")  # It may outgrow the memory.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.exec_driver_sql("SELECT pg_advisory_xact_lock(hashtext('aliquot'))")
        command.upgrade(alembic_config(connection), target)
        connection.commit()
        if isinstance(driver := connection.connection.dbapi_connection, SqliteConnection):
            with suppress(sqlite3.OperationalError):  # Without room for that, space is only reused.
                driver.allow_shrinking()
    return current is None


def _sqlite_file(settings: Settings) -> Path:
    if settings.database.get_backend_name() != "sqlite":
        raise SetupError("This command is for SQLite. For PostgreSQL use pg_dump and pg_restore.")
    return Path(str(settings.database.database))


def require_database(settings: Settings) -> None:
    """SQLite would make an empty one."""
    if settings.database.get_backend_name() == "sqlite" and not _sqlite_file(settings).is_file():
        raise SetupError(
            f"There is no database at {settings.database_name}; name its folder with --data-dir, "
            "or a lab server's database in ALIQUOT_DATABASE_URL."
        )


def _copy(source: Path, target: Path) -> None:
    """One consistent snapshot in one file, even while a server writes."""
    try:
        with closing(sqlite3.connect(source)) as connection:
            connection.execute("VACUUM INTO ?", [str(target)])
    except sqlite3.Error as error:
        target.unlink(missing_ok=True)
        raise SetupError(f"{source} could not be copied to {target}: {error}.") from error


def _aside(database: Path, label: str) -> Path:
    return database.with_stem(f"{database.stem}-{label}-{now():%Y%m%d-%H%M%S-%f}")


def _keep_copy(database: Path, label: str) -> None:
    copy = _aside(database, label)
    _copy(database, copy)
    log.info("A copy of the database as it was is in %s", copy)


def back_up(settings: Settings, target: Path) -> None:
    database = _sqlite_file(settings)
    require_database(settings)
    if target.exists():
        raise SetupError(f"{target} exists already; choose another name.")
    _name_database(settings)
    _copy(database, target)


def restore(settings: Settings, backup: Path) -> None:
    """Moves the present database aside unread, since it may be damaged."""
    database = _sqlite_file(settings)
    try:
        with closing(sqlite3.connect(backup)) as connection:
            connection.execute("SELECT 1 FROM analyses LIMIT 1")
            revisions = connection.execute("SELECT version_num FROM alembic_version").fetchall()
    except sqlite3.Error as error:
        raise SetupError(f"{backup} is not a backup of Aliquot: {error}.") from error
    if any(_is_newer(revision) for (revision,) in revisions):
        raise SetupError(
            f"{backup} is from a newer Aliquot; upgrade this one, and then restore it."
        )
    with data_dir_locked(settings):
        _name_database(settings)
        incoming, replaced = _aside(database, "incoming"), _aside(database, "replaced")
        _copy(backup, incoming)
        try:
            for suffix in ("", "-wal", "-shm"):
                if (file := Path(f"{database}{suffix}")).exists():
                    file.rename(f"{replaced}{suffix}")
        except PermissionError as error:  # Windows moves no file that is open.
            incoming.unlink()
            raise SetupError(f"{file} is open in another program; close that first.") from error
        incoming.rename(database)
    if replaced.exists():
        log.info("The database that was replaced is in %s", replaced)
