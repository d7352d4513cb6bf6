"""Databases as released versions wrote them. Never remake one: it stands for what users have."""

import base64
import gzip
import json
from datetime import datetime

from sqlalchemy import JSON, Boolean, DateTime, LargeBinary, MetaData, insert

from aliquot.storage import migrate
from tests.support.programs import ROOT


def read_dump(name):
    return json.loads(gzip.decompress((ROOT / "tests" / "system" / name).read_bytes()))


def stored_json(row):
    return json.loads(base64.b64decode(row["result"]))


def _decode(column, value):
    if value is None:
        return None
    if isinstance(column.type, LargeBinary):
        return base64.b64decode(value)
    if isinstance(column.type, DateTime):
        return datetime.fromisoformat(value)
    if isinstance(column.type, JSON) and isinstance(value, str):
        return json.loads(value)
    return bool(value) if isinstance(column.type, Boolean) else value


def restore(engine, revision, rows):
    """Fills an empty database with `rows`, at the schema of that migration."""
    migrate(engine, revision)
    schema = MetaData()
    schema.reflect(engine)
    with engine.begin() as connection:
        for table in schema.sorted_tables:
            for row in rows.get(table.name, []):
                values = {name: _decode(table.c[name], value) for name, value in row.items()}
                connection.execute(insert(table).values(values))


def differences(old, new, path=""):
    """The places where `new` lacks or changes something of `old`. It may add fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from differences(value, new.get(key, ...), f"{path}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for before, after in zip(old, new, strict=True):
            yield from differences(before, after, path)
    elif old != new:
        yield path
