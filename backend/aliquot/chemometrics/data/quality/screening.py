"""A table's features after the drift correction and the filters, and what those did, in words."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from aliquot.chemometrics.arrays import Floats, Indices, Mask
from aliquot.chemometrics.data.quality import plain
from aliquot.chemometrics.data.quality.injections import (
    FEWEST_CONTROLS,
    FIELD,
    Run,
    blank_rows,
    control_rows,
)
from aliquot.chemometrics.schemas.quality import QualityControl, QualityReport
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.errors import InputError
from aliquot.phrases import count, join, percent
from aliquot.tables.table import Table

LIMITS = {"max_rsd", "max_missing", "min_blank_ratio"}


@dataclass(frozen=True, eq=False)
class Screening:
    """Arrays cover every row of the table, and the features before the filters."""

    asked: QualityControl
    names: list[str]
    values: Floats
    is_qc: Mask
    is_blank: Mask
    drift: Run | None
    levels: Floats
    """To which the drift correction brings the QCs."""
    verdicts: pd.DataFrame

    @cached_property
    def kept(self) -> Mask:
        return self.verdicts["removed_by"].isna().to_numpy()

    def _filters(self) -> Iterator[str]:
        asked, removed = self.asked, self.verdicts["removed_by"].value_counts()
        if asked.max_missing is not None:
            yield (
                f"{removed.get('missing', 0):,} missing in over {100 * asked.max_missing:g}% of "
                "the QCs"
            )
        if asked.min_blank_ratio is not None:
            yield (
                f"{removed.get('blank', 0):,} with a QC median under {asked.min_blank_ratio:g} "
                f"times the mean of {count(int(self.is_blank.sum()), 'blank')}"
            )
        if asked.max_rsd is not None:
            yield f"{removed.get('rsd', 0):,} without a QC RSD of at most {100 * asked.max_rsd:g}%"

    @property
    def summary(self) -> str:
        text = f"Quality control used {count(int(self.is_qc.sum()), 'QC injection')}."
        if self.drift:
            batch = self.asked.batch_column
            text += (
                f" Each feature was divided by its drift along “{self.asked.order_column}”"
                + f", within each “{batch}”" * bool(batch)
                + " (a constant, a line or a local line through the QCs' logarithms, chosen by "
                "leaving one QC out), and brought to the QCs' median."
            )
            before, after = self.verdicts[["raw_rsd", "rsd"]].median()
            if not np.isnan(before):
                text += (
                    " With each QC corrected from the others, the median QC RSD went from "
                    f"{percent(before, [after])} to {percent(after, [before])}."
                )
        if filters := list(self._filters()):
            text += (
                f" Of {count(len(self.names), 'feature')}, the filters removed {join(filters)}, "
                f"leaving {self.kept.sum():,}."
            )
        return text

    def report(self) -> QualityReport:
        cells = self.verdicts.astype(object).where(self.verdicts.notna(), None)
        return QualityReport(
            summary=self.summary,
            control_rows=np.flatnonzero(self.is_qc).tolist(),
            blank_rows=np.flatnonzero(self.is_blank).tolist(),
            features=cells.assign(name=self.names).to_dict("records"),
        )


def screen(
    table: Table, request: AnalysisRequest, asked: QualityControl, features: Indices, rows: Indices
) -> Screening:
    """Every QC and blank of the table counts, selected or not, unless it is excluded."""
    label, raw = request.label_column, table.features[:, features]
    is_qc, is_blank = control_rows(table, label), blank_rows(table, label)
    is_blank &= asked.min_blank_ratio is not None
    for marks in (is_qc, is_blank):
        marks[[each.row for each in request.exclusions]] = False
    if is_qc.sum() < FEWEST_CONTROLS:
        raise InputError(
            f"Quality control needs {FEWEST_CONTROLS} QC injections, and the table has "
            f"{is_qc.sum()}. Mark them as “QC” in the label, or in a column called “sample type”.",
            FIELD,
        )
    if asked.min_blank_ratio is not None and not is_blank.any():
        message = "No row is marked as “blank”, in the label or in a column called “sample type”."
        raise InputError(message, f"{FIELD}.min_blank_ratio")
    if (raw[is_qc] < 0).mean() > 0.1:
        raise InputError(
            "Many values of the QCs are negative. Quality control takes intensities, before any "
            "logarithm or scaling.",
            FIELD,
        )
    run = Run.of(table, asked, is_qc, rows) if asked.correct_drift else None
    levels = plain.control_levels(raw, is_qc)
    values = plain.correct_drift(raw, run.order, run.batches, is_qc, levels) if run else raw
    verdicts = plain.judge_features(raw, values, is_qc, is_blank, asked.model_dump(include=LIMITS))
    names = [table.feature_names[index] for index in features]
    found = Screening(asked, names, values, is_qc, is_blank, run, levels, verdicts)
    if not found.kept.any():
        raise InputError(f"No feature passes. {found.summary}", FIELD)
    return found
