"""Which rows count as samples, once the label is known: replicates and quality controls."""

from collections.abc import Iterator

from aliquot.chemometrics.data.dataset import Dataset
from aliquot.chemometrics.data.rows import labelled_rows
from aliquot.chemometrics.schemas.caveats import UNSETTLED, Notice
from aliquot.chemometrics.schemas.dialog import Advice, Fix
from aliquot.chemometrics.schemas.request import AnalysisRequest, Task
from aliquot.phrases import count
from aliquot.tables.groups import is_nested
from aliquot.tables.infer.groupings import check_columns
from aliquot.tables.infer.levels import Finding, Level
from aliquot.tables.infer.replicates import Label, find_replicates
from aliquot.tables.options import ByName, Grouping, Recordings
from aliquot.tables.table import Table

UNDECIDED = "replicates_undecided"


def settle_replicates(table: Table, request: AnalysisRequest, task: Task) -> Finding:
    """Looks for replicates, unless the request says what they are, and writes the outcome in it."""
    wanted, label = request.group_replicates, request.label_column
    if isinstance(wanted, Grouping):
        check_columns(wanted, table.annotations, "group_replicates")
        return Finding(Level(table, wanted))
    found = Finding()
    is_open = wanted is not False and not table.has_settled_samples
    if is_open and label is not None and label != table.sample_column:
        rows = labelled_rows(table, request, task)[0]
        is_quantity = task == "regression" or (task == "exploration" and _is_numeric(table, label))
        found = find_replicates(table, rows, Label(label, is_quantity, is_chosen=True))
    grouped, question = (
        level if level and _matters(level, request) else None
        for level in (found.grouped, found.question)
    )
    if wanted is True:
        grouped, question = grouped or question, None
    elif wanted == "undecided":
        grouped, question = None, question or grouped
    elif question and request.group_column in table.annotations:
        is_kept_whole = is_nested(question.names, table.annotations[request.group_column].text)
        question = None if is_kept_whole else question
    request.group_replicates = grouped.rule if grouped else "undecided" if question else False
    return Finding(grouped, question, found.others)


def _is_numeric(table: Table, label: str) -> bool:
    return table.column(label).numbers is not None


def _matters(level: Level, request: AnalysisRequest) -> bool:
    """Not if the user has already chosen to validate by that column, or along the series."""
    if isinstance(level.rule, Recordings):
        return request.cv_method != "time_series" and request.order_column is None
    return level.rule != ByName(column=request.group_column or "")


def _grouping_message(level: Level) -> str:
    return (
        f"Replicates such as {level.members} are kept together as one sample, which makes "
        f"{count(level.n_samples, 'sample')} in the table."
    )


def _controls_message(data: Dataset, request: AnalysisRequest) -> str:
    assert data.controls is not None
    rows = f"{count(data.controls.n_rows, 'quality-control row')} (by “{data.controls.column}”)"
    if request.include_quality_controls:
        return f"Analysed like any sample: {rows}."
    return f"Left out of the analysis: {rows}."


def sample_notices(data: Dataset, request: AnalysisRequest, task: Task) -> Iterator[Notice]:
    """The dialog shows these as advice, with their buttons."""
    field = "group_replicates"
    if level := data.replicates.grouped:
        yield Notice(code="replicates_grouped", field=field, message=_grouping_message(level))
    if (level := data.replicates.question) and task != "exploration":
        yield Notice(
            code=UNDECIDED, field=field, level="warning", message=level.question, caveat=UNSETTLED
        )
    if data.controls:
        message = _controls_message(data, request)
        yield Notice(code="quality_controls", field="include_quality_controls", message=message)


def advise_on_samples(data: Dataset, request: AnalysisRequest) -> Iterator[Advice]:
    found = data.replicates
    levels = [_group(f"Use {count(each.n_samples, 'sample')}", each) for each in found.others]
    if level := found.grouped:
        message = _grouping_message(level) + level.reason
        for other in found.others:
            message += f" Another level has {other.n_samples:,}, such as {other.members}."
        undo = Fix(label="Keep them separate", changes={"group_replicates": False})
        yield Advice(code="replicates_grouped", message=message, fix=undo, other_fixes=levels)
    elif level := found.question:
        yield Advice(
            code=UNDECIDED,
            message=level.question,
            fix=Fix(label="They are separate samples", changes={"group_replicates": False}),
            other_fixes=[_group("They are replicates", level)],
        )
    elif levels:
        yield Advice(code="wider_groups", message=found.others[0].remark, fix=levels[0])
    if data.controls:
        is_in = request.include_quality_controls
        switch = Fix(
            label="Leave them out" if is_in else "Take them in",
            changes={"include_quality_controls": not is_in},
        )
        yield Advice(code="quality_controls", message=_controls_message(data, request), fix=switch)


def _group(label: str, level: Level) -> Fix:
    # The number of folds followed from the old samples.
    return Fix(label=label, changes={"group_replicates": level.rule.model_dump(), "cv_folds": None})
