"""`aliquot` hands in its own connection. The `alembic` command uses the configured database."""

from typing import Literal

from alembic import context
from sqlalchemy import Connection

from aliquot.db import Base, UtcDateTime
from aliquot.settings import Settings
from aliquot.storage import open_database


def render_item(kind: str, item: object, _context: object) -> str | Literal[False]:
    """A migration must not import the application's types, which go on changing."""
    return "sa.DateTime()" if kind == "type" and isinstance(item, UtcDateTime) else False


def run(connection: Connection) -> None:
    context.configure(
        connection, target_metadata=Base.metadata, render_as_batch=True, render_item=render_item
    )
    with context.begin_transaction():
        context.run_migrations()


if (given := context.config.attributes.get("connection")) is not None:
    run(given)
else:
    import aliquot.app  # noqa: F401  (imports every model)

    with open_database(Settings()) as engine, engine.connect() as connection:
        run(connection)
