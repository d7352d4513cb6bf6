"""From options and the environment to settings, and to an open database."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from pydantic import ValidationError

from aliquot.errors import SetupError

if TYPE_CHECKING:
    from sqlalchemy.orm import Session

    from aliquot.settings import Settings

data_dir_option = click.option(
    "--data-dir", type=click.Path(path_type=Path), help="The folder of the SQLite database."
)


def load_settings(**options: Any) -> "Settings":
    """The environment's settings under the options given. Also sets up logging."""
    from aliquot.settings import Settings

    try:
        settings = Settings(**{name: value for name, value in options.items() if value is not None})
    except ValidationError as error:
        first = error.errors()[0]
        name, problem = str(first["loc"][0]).upper(), first["msg"].removeprefix("Value error, ")
        raise SetupError(f"ALIQUOT_{name}: {problem}.") from error
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    for name in ("aliquot", "uvicorn.access"):
        logging.getLogger(name).setLevel(settings.log_level)
    return settings


@contextmanager
def open_session(data_dir: Path | None, may_create: bool = False) -> Iterator["Session"]:
    from aliquot.db import session_factory
    from aliquot.storage import open_database, require_database

    settings = load_settings(data_dir=data_dir)
    if not may_create:
        require_database(settings)
    with open_database(settings) as engine, session_factory(engine)() as session:
        yield session
