"""What a model's log keeps of each sample of a prediction."""

import hashlib
import pickle
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from aliquot.chemometrics.schemas.prediction import PredictionResult
from aliquot.errors import listing
from aliquot.portable.monitoring.advice import expected_error
from aliquot.tables.table import Table

_TIME_COLUMN = re.compile(r"date|time|measured|acquired", re.IGNORECASE)
_ISO_DATE = re.compile(r"(19|2\d)\d\d-\d\d-\d\d")
_AT_ONCE = 2000
_UNNAMED = re.compile(r"Row \d+")


def is_unnamed(sample: str) -> bool:
    """Its file gave it no name, so it is another sample than its namesake in another file."""
    return bool(_UNNAMED.fullmatch(sample))


def packed_entries(result: PredictionResult, table: Table) -> list[bytes]:
    """The server's process stores them, and must never hold a million unpacked."""
    entries = _entries(result, table)
    parts = (entries[start : start + _AT_ONCE] for start in range(0, len(entries), _AT_ONCE))
    return [zlib.compress(pickle.dumps(each), 1) for each in parts]


def unpacked_entries(packed: list[bytes]) -> Iterator[list[dict[str, Any]]]:
    return (pickle.loads(zlib.decompress(each)) for each in packed)


def _entries(result: PredictionResult, table: Table) -> list[dict[str, Any]]:
    columns = [each.text for name, each in table.annotations.items() if _TIME_COLUMN.search(name)]
    files_of: dict[int, list[str]] = {}
    for plate in table.plates.plates if table.plates else ():
        for row in set(plate.table_rows.values()):
            files_of.setdefault(row, []).extend(plate.files)
    entries = []
    for position, (entry, advice) in enumerate(zip(result.samples, result.advice, strict=True)):
        rows = [row for row in entry.table_rows if row not in entry.left_out]
        value, interval = entry.predicted, entry.interval if entry.in_domain else None
        files = dict.fromkeys(name for row in entry.table_rows for name in files_of.get(row, ()))
        is_sound = entry.reason not in ("unusable", "incomplete")
        entries.append(
            vars(advice)
            | {
                "position": position,
                "sample": entry.sample,
                "analyte": entry.analyte,
                "file": entry.file or listing(files),
                "rows": " ".join(map(str, rows)) if is_sound else "",
                "digest": hashlib.sha256(table.features[rows].tobytes()).hexdigest()[:16],
                "measured_at": _time([column[rows[0]] for column in columns]),
                "value": value if isinstance(value, float) else None,
                "label": value if isinstance(value, str) else None,
                "low": interval and interval.low,
                "high": interval and interval.high,
                "expected_error": expected_error(entry),
                "distance": entry.distance,
            }
        )
    return entries


def _time(cells: list[str]) -> datetime | None:
    """As the instrument's clock showed it. Only a date with its year first has one meaning."""
    for day in filter(_ISO_DATE.match, cells):
        for text in (*(f"{day} {clock}" for clock in cells if ":" in clock), day):
            with suppress(ValueError):
                return datetime.fromisoformat(text).replace(tzinfo=UTC)
    return None
