"""Which rows of a table a request uses, and the sample that each belongs to."""

from dataclasses import dataclass

import numpy as np

from aliquot.chemometrics.arrays import Indices
from aliquot.chemometrics.data import columns
from aliquot.chemometrics.data.quality.injections import blank_rows
from aliquot.chemometrics.schemas.request import AnalysisRequest, Task
from aliquot.errors import InputError, listing
from aliquot.tables.groups import quality_controls
from aliquot.tables.infer.levels import Level
from aliquot.tables.options import Grouping
from aliquot.tables.table import Annotation, Table


@dataclass(frozen=True)
class Controls:
    """Quality-control rows among the selected, labelled ones."""

    column: str
    n_rows: int


def labelled_rows(
    table: Table, request: AnalysisRequest, task: Task
) -> tuple[Indices, int, Controls | None]:
    """The rows to use, the number that have no label, and the quality controls."""
    chosen, name = _choose_rows(table, request), request.label_column
    if name is None:
        if task != "exploration":
            raise InputError("Choose the column that the model should predict.", "label_column")
        return chosen, 0, None
    label = columns.find_column(table, name, "label_column")
    rows = columns.filled_rows(label, chosen)
    if not len(rows):
        raise InputError(f"“{name}” is empty in every selected row.", "label_column")
    n_unlabelled, controls = len(chosen) - len(rows), None
    if task != "exploration" and (found := quality_controls(table.annotations, name)):
        others = rows[~found[1][rows]]
        # With nothing else to tell apart, the controls are what the user is asking about.
        if len(others) < len(rows) and len({label.text[row] for row in others.tolist()}) > 1:
            controls = Controls(found[0], len(rows) - len(others))
            rows = rows if request.include_quality_controls else others
    asked = request.quality_control
    if task != "exploration" and asked and asked.min_blank_ratio is not None:
        rows = rows[~blank_rows(table, name)[rows]]
        if not len(rows):
            raise InputError("Only blanks are selected.", "rows")
    return rows, n_unlabelled, controls


def unlabelled_rows(table: Table, request: AnalysisRequest) -> Indices:
    chosen, label = _choose_rows(table, request), table.column(request.label_column or "")
    return np.setdiff1d(chosen, columns.filled_rows(label, chosen))


def _choose_rows(table: Table, request: AnalysisRequest) -> Indices:
    excluded = [exclusion.row for exclusion in request.exclusions]
    for field, listed in (("rows", request.rows or []), ("exclusions", excluded)):
        if outside := [row for row in listed if not 0 <= row < table.n_rows]:
            raise InputError(
                f"The table's rows are numbered 0 to {table.n_rows - 1}; "
                f"it has no row {listing(outside)}.",
                field,
            )
    is_wanted = np.full(table.n_rows, request.rows is None)
    is_wanted[request.rows or []], is_wanted[excluded] = True, False
    rows = np.flatnonzero(is_wanted)
    if not len(rows):
        raise InputError("No rows are selected.", "rows")
    return rows


def sample_column(table: Table, request: AnalysisRequest) -> Annotation | None:
    """The table's, with the replicates that a resolved request groups."""
    if isinstance(request.group_replicates, Grouping):
        return Annotation(Level(table, request.group_replicates).names)
    return None if table.sample_column is None else table.annotations[table.sample_column]
