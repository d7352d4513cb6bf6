"""Several models' answers to one drop of files, side by side."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pydantic_core import from_json

from aliquot.chemometrics.schemas.advice import ACTIONS
from aliquot.chemometrics.schemas.packing import abridged
from aliquot.jobs.computation import Listed, Shelf, Stored, listed_rows
from aliquot.portable.monitoring.advice import NOT_DETECTED
from aliquot.routine.schemas import Report, ReportCell, ReportColumn, ReportLine, ReportRemark
from aliquot.tables.output.csv_file import Cell, to_csv

LOGGED = (*ReportCell.model_fields, "label", "sample", "analyte", "file", "user_name")
_SAID_ON_THE_LINES = {"filled", "left_out", "unusable", "not_validated"}
_OF_AN_EXTERNAL_TEST = {
    "training_rows", "unlabelled_rows", "unusable_rows", "training_names", "unknown_classes",
    "text_labels", "mixed_labels",
}  # fmt: skip
_URGENCY = list(ACTIONS)


@dataclass(frozen=True)
class Run:
    """A prediction, with the version that made it."""

    model_id: str
    name: str
    version: int
    card: dict[str, Any]
    created_at: datetime
    notes: list[dict[str, Any]]
    filenames: list[str]
    result: Stored
    lines: Listed


def reported(answer: str | None, value: float | str | None) -> Cell:
    """Unrounded, unless the number is only noise around a blank."""
    return answer if value is None or answer == NOT_DETECTED else value


def make_report(runs: list[Run], shelf: Shelf) -> Report:
    columns: list[ReportColumn] = []
    cells: dict[tuple[str, int], dict[int, ReportCell]] = {}
    files: dict[tuple[str, int], str] = {}
    remarks: dict[tuple[str, str], list[str]] = {}
    sent_by = None
    for run in runs:
        places: dict[str | None, int] = {}
        for entry in listed_rows(shelf, run.lines):
            if entry.analyte not in places:
                places[entry.analyte] = len(columns)
                columns.append(
                    ReportColumn(
                        title=f"{run.name}: {entry.analyte}" if entry.analyte else run.name,
                        model_id=run.model_id,
                        version=run.version,
                        predicts=run.card["label_column"],
                        unit=entry.unit,
                        limits=entry.limits,
                        validation=run.card["headline"],
                    )
                )
            place, turn = places[entry.analyte], 0
            while place in cells.setdefault((entry.sample, turn), {}):
                turn += 1  # A curve reads a name twice if only some of its rows name the analyte.
            fields = {name: getattr(entry, name) for name in ReportCell.model_fields}
            fields["value"] = entry.label if entry.value is None else entry.value
            cells[entry.sample, turn][place] = ReportCell(**fields)
            files.setdefault((entry.sample, turn), entry.file)
            sent_by = entry.user_name
        for remark in dict.fromkeys(_remarks(run, shelf)):
            remarks.setdefault(remark, []).append(run.model_id)
    lines = [
        ReportLine(
            sample=key[0],
            file=files[key],
            cells=[own.get(place) for place in range(len(columns))],
            action=max((each.action for each in own.values()), key=_URGENCY.index),
        )
        for key, own in cells.items()
    ]
    return Report(
        sent_at=min(run.created_at for run in runs),
        sent_by=sent_by,
        columns=columns,
        lines=lines,
        remarks=[ReportRemark(code=c, message=m, model_ids=ids) for (c, m), ids in remarks.items()],
    )


def _remarks(run: Run, shelf: Shelf) -> Iterator[tuple[str, str]]:
    for note in run.notes:
        if note["level"] == "warning":
            file = run.filenames[note["file"]] if _names_one_file(note, run) else None
            yield note["code"], f"{file}: {note['message']}" if file else note["message"]
    said = ""
    for notice in from_json(abridged(shelf.read(run.result))[0])["notices"]:
        is_wanted = notice["code"] not in _SAID_ON_THE_LINES | _OF_AN_EXTERNAL_TEST
        if is_wanted and notice["level"] == "warning":
            said += notice["message"]
            yield notice["code"], notice["message"]
    yield from (("card", sentence) for sentence in run.card["warnings"] if sentence not in said)


def _names_one_file(note: dict[str, object], run: Run) -> bool:
    place = note.get("file")
    if not isinstance(place, int) or note.get("last_file") not in (None, place):
        return False
    return len(run.filenames) > max(place, 1) and run.filenames[place] not in str(note["message"])


def report_csv(runs: list[Run], unanswered: list[str], shelf: Shelf) -> str:
    return to_csv(_table(make_report(runs, shelf), unanswered))


def _table(report: Report, unanswered: list[str]) -> Iterator[list[Cell]]:
    """A line for each sample. Remarks follow, so that no file or model goes missing unnoticed."""
    parts = "answer", "low 95%", "high 95%", "unit", "advice", "reason", "limits", "conformity"
    titles = [f"{each.title} v{each.version}" for each in report.columns]
    heads = [f"{title}: {part}" for title in titles for part in parts]
    yield ["sample", "file", "advice", *heads, "sent at", "sent by"]
    for line in report.lines:
        row: list[Cell] = [line.sample, line.file, ACTIONS[line.action]]
        for cell in line.cells:
            if cell is None:
                row += [None] * len(parts)
                continue
            answer = reported(cell.answer, cell.value)
            row += [answer, cell.low, cell.high, cell.unit, ACTIONS[cell.action], cell.reason]
            row += [cell.limits, cell.conformity]
        yield [*row, report.sent_at.isoformat(timespec="seconds"), report.sent_by]
    missing = [each.message for each in report.remarks if each.code == "file_left_out"]
    for message in missing + [f"No answers from {title}." for title in unanswered]:
        yield [None, message, ACTIONS["ask"], *[None] * (len(heads) + 2)]
