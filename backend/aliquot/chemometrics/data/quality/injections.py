"""The QC rows, the blanks, and each row's place in the run."""

from dataclasses import dataclass

import numpy as np

from aliquot.chemometrics.arrays import Floats, Indices, Mask
from aliquot.chemometrics.data import columns
from aliquot.chemometrics.schemas.quality import QualityControl
from aliquot.errors import InputError, listing
from aliquot.phrases import count, name_rows
from aliquot.tables import vocabulary
from aliquot.tables.groups import quality_controls
from aliquot.tables.table import Table

FIELD = "quality_control"
FEWEST_CONTROLS = 3
ORDER = vocabulary.Names(
    r"((injection|inj|run|acquisition|analysis) ?)?(order|sequence)"
    r"|(injection|inj) ?(no|nr|number|index)|injection"
)
BATCH = vocabulary.Names(r"((analytical|analysis|ms|run) )?batch( ?(id|no|nr|number|code))?")


def settle_columns(table: Table, asked: QualityControl | None) -> QualityControl | None:
    """With the columns that it leaves open. None if nothing is asked."""
    if asked is None:
        return None
    order = batch = None
    if asked.correct_drift:
        order = asked.order_column or next((n for n in table.column_names if n in ORDER), None)
        if order is None:
            raise InputError("Choose the column with the injection order.", f"{FIELD}.order_column")
        batch = asked.batch_column
        if batch is None:
            batch = next((name for name in table.column_names if name in BATCH), False)
    settled = asked.model_copy(update={"order_column": order, "batch_column": batch})
    return None if settled == QualityControl() else settled


def control_rows(table: Table, label: str | None) -> Mask:
    found = quality_controls(table.annotations, label)
    return found[1].copy() if found else np.zeros(table.n_rows, dtype=bool)


def blank_rows(table: Table, label: str | None) -> Mask:
    is_blank = np.zeros(table.n_rows, dtype=bool)
    for name, column in table.annotations.items():
        if name == label or name in vocabulary.CLASS or name in vocabulary.SAMPLE_TYPE:
            is_blank |= np.isin(column.text, [e for e in set(column.text) if e in vocabulary.BLANK])
    return is_blank


@dataclass(frozen=True, eq=False)
class Run:
    """An entry for each row of the table."""

    order: Floats
    batches: Indices
    """-1 where a row has no order or batch."""

    @staticmethod
    def of(table: Table, asked: QualityControl, is_qc: Mask, rows: Indices) -> "Run":
        """Refuses a run in which one of `rows` could not be corrected."""
        assert asked.order_column is not None
        needed, placed = np.union1d(rows, np.flatnonzero(is_qc)), np.arange(table.n_rows)
        for field in ("order_column", "batch_column"):
            if name := getattr(asked, field):
                column = columns.complete_column(table, name, needed, f"{FIELD}.{field}")
                placed = columns.filled_rows(column, placed)
        order, batches, names = np.zeros(table.n_rows), np.full(table.n_rows, -1), [""]
        if (numbers := table.column(asked.order_column).numbers) is not None:
            order[placed] = numbers[placed]
        else:
            try:
                order[placed] = columns.read_time(table, asked.order_column, placed)
            except InputError as error:
                raise InputError(str(error), f"{FIELD}.order_column") from None
        batches[placed] = 0
        if asked.batch_column:
            batches[placed], names = columns.encode(table.column(asked.batch_column), placed)
        n_controls = np.bincount(batches[is_qc], minlength=len(names))
        if len(short := rows[n_controls[batches[rows]] < FEWEST_CONTROLS]):
            which = listing(names[code] for code in np.unique(batches[short]))
            where = f"batch {which} ({name_rows(short)})" if asked.batch_column else "the table"
            raise InputError(
                f"Drift correction needs {count(FEWEST_CONTROLS, 'QC injection')} in each batch, "
                f"and there are fewer in {where}.",
                f"{FIELD}.batch_column",
            )
        return Run(order, batches)
