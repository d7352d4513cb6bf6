"""Whether 4/11/2024 is in April or in November, settled for all plates at once."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from aliquot.tables.formats.plate import Plate
from aliquot.tables.notes import Note, info
from aliquot.tables.plate_schemas import PlateOptions
from aliquot.tables.plates.doubts import change
from aliquot.tables.plates.naming import FiledPlate

_MONTHS = 12


def _in_order(plate: Plate, day_first: bool) -> Plate:
    if not (plate.date and plate.written_date) or max(plate.written_date) > _MONTHS:
        return plate
    month, day = plate.written_date[::-1] if day_first else plate.written_date
    return replace(plate, date=f"{plate.date[:4]}-{month:02}-{day:02}{plate.date[10:]}")


def _day(plate: Plate, day_first: bool) -> date:
    return date.fromisoformat((_in_order(plate, day_first).date or "")[:10])


def _likelier(plates: Sequence[Plate]) -> bool:
    """The order that brings the dates closest together, or else the reader's usual one."""
    days = [[_day(plate, day_first) for plate in plates] for day_first in (False, True)]
    month_first, day_first = (max(each) - min(each) for each in days)
    if month_first == day_first:
        return _in_order(plates[0], True).date == plates[0].date
    return day_first < month_first


def settle_dates(
    filed: Sequence[FiledPlate], sent: PlateOptions, trained: bool | None
) -> tuple[list[FiledPlate], bool | None, list[Note]]:
    """The plates, and whether days come first. `trained` is that answer for a model's plates."""
    written = [(each.plate, pair) for each in filed if (pair := each.plate.written_date)]
    proven = {first > _MONTHS for _, (first, second) in written if max(first, second) > _MONTHS}
    unclear = [(plate, pair) for plate, pair in written if min(pair) < max(pair) <= _MONTHS]
    day_first, notes = sent.day_first, []
    if day_first is None:
        day_first = next(iter(proven)) if len(proven) == 1 else trained
    if day_first is None and unclear:
        day_first = _likelier([plate for plate, _ in unclear])
        plate, (first, second) = unclear[0]
        day = _day(plate, day_first)
        message = f"The date {first}/{second}/{day.year} is read as {day.day} {day:%B %Y}."
        label = f"The {'month' if day_first else 'day'} comes first"
        notes.append(info("date_order", message, change(label, sent, day_first=not day_first)))
    dated = [replace(each, plate=_in_order(each.plate, bool(day_first))) for each in filed]
    return dated, day_first, notes
