"""Several models' answers to one drop of files, side by side."""

from collections.abc import Iterator

from pydantic_core import from_json
from sqlalchemy import select
from sqlalchemy.orm import Session

from aliquot.chemometrics.schemas.advice import ACTIONS
from aliquot.chemometrics.schemas.packing import abridged
from aliquot.jobs.errands import Errands
from aliquot.jobs.results import stored_result
from aliquot.portable.export import Cell
from aliquot.predictions.models import PredictionRun
from aliquot.released.logbook import LogEntry
from aliquot.routine.schemas import Report, ReportCell, ReportColumn, ReportLine, ReportRemark

_SAID_ON_THE_LINES = {"filled", "left_out", "unusable", "not_validated"}
_OF_AN_EXTERNAL_TEST = {
    "training_rows", "unlabelled_rows", "unusable_rows", "training_names", "unknown_classes",
    "text_labels", "mixed_labels",
}  # fmt: skip
_URGENCY = list(ACTIONS)


def make_report(session: Session, runs: list[PredictionRun]) -> Report:
    columns: list[ReportColumn] = []
    cells: dict[tuple[str, int], dict[int, ReportCell]] = {}
    files: dict[tuple[str, int], str] = {}
    remarks: dict[tuple[str, str], list[str]] = {}
    sent_by = None
    for run in runs:
        assert run.model is not None
        model, places = run.model, dict[str | None, int]()
        query = select(LogEntry.__table__).filter_by(prediction_id=run.id)
        for entry in session.execute(query.order_by(LogEntry.position)):
            if entry.analyte not in places:
                places[entry.analyte] = len(columns)
                columns.append(
                    ReportColumn(
                        title=f"{model.name}: {entry.analyte}" if entry.analyte else model.name,
                        model_id=model.id,
                        version=model.version,
                        predicts=model.card["label_column"],
                        unit=entry.unit,
                        limits=entry.limits,
                        validation=model.card["headline"],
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
        for remark in dict.fromkeys(_remarks(session, run)):
            remarks.setdefault(remark, []).append(model.id)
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


def _remarks(session: Session, run: PredictionRun) -> Iterator[tuple[str, str]]:
    assert run.model is not None
    for note in run.notes:
        if note["level"] == "warning":
            file = run.filenames[note["file"]] if _names_one_file(note, run) else None
            yield note["code"], f"{file}: {note['message']}" if file else note["message"]
    result = Errands.of(session).read(stored_result(run))
    for notice in from_json(abridged(result)[0])["notices"]:
        is_wanted = notice["code"] not in _SAID_ON_THE_LINES | _OF_AN_EXTERNAL_TEST
        if is_wanted and notice["level"] == "warning":
            yield notice["code"], notice["message"]
    yield from (("card", sentence) for sentence in run.model.card["warnings"])


def _names_one_file(note: dict[str, object], run: PredictionRun) -> bool:
    place = note.get("file")
    if not isinstance(place, int) or note.get("last_file") not in (None, place):
        return False
    return len(run.filenames) > max(place, 1) and run.filenames[place] not in str(note["message"])


def report_table(report: Report) -> Iterator[list[Cell]]:
    """A line for each sample. The remarks follow, so that no file goes missing unnoticed."""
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
            answer = cell.answer if cell.value is None else cell.value
            row += [answer, cell.low, cell.high, cell.unit, ACTIONS[cell.action], cell.reason]
            row += [cell.limits, cell.conformity]
        yield [*row, report.sent_at.isoformat(timespec="seconds"), report.sent_by]
    for remark in report.remarks:
        if remark.code == "file_left_out":
            yield [None, remark.message, ACTIONS["ask"], *[None] * (len(heads) + 2)]
