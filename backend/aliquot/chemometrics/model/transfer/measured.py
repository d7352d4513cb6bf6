"""Samples as a model sees them, whichever instrument measured them."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from aliquot.chemometrics.arrays import Floats, Indices, members_of
from aliquot.chemometrics.data.dataset import prepare
from aliquot.chemometrics.data.holdout import set_aside
from aliquot.chemometrics.data.rows import sample_column
from aliquot.chemometrics.model.prediction.arrivals import Arrivals
from aliquot.chemometrics.model.prediction.labels import Label
from aliquot.chemometrics.model.stored import StoredModel
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.tables.table import Table


@dataclass(frozen=True, eq=False)
class Sample:
    name: str
    rows: Floats
    """Its replicates, after the recipe."""
    label: Label
    is_training: bool = False

    @cached_property
    def mean(self) -> Floats:
        return np.asarray(self.rows.mean(axis=0))


def samples_of(new: Arrivals, training_rows: Indices | None = None) -> list[Sample]:
    """In the order of the table, without empty or broken rows."""
    is_sound = ~new.is_incomplete[new.usable]
    rows, processed, data = new.usable[is_sound], new.processed[is_sound], new.data
    is_training = np.isin(data.first_rows[rows], () if training_rows is None else training_rows)

    def sample(members: Indices) -> Sample:
        labels = {new.labels[row] for row in rows[members]} - {None}
        return Sample(
            name=data.sample_names[data.samples[rows[members[0]]]],
            rows=processed[members],
            label=labels.pop() if len(labels) == 1 else None,
            is_training=bool(is_training[members].any()),
        )

    groups = members_of(data.samples[rows]) if len(rows) else []
    return [sample(members) for members in sorted(groups, key=lambda each: int(each[0]))]


def training_samples(model: StoredModel, table: Table, request: AnalysisRequest) -> list[Sample]:
    """All of the analysed table, named as the analysis named them."""
    data = set_aside(table, prepare(table, request, model.card.task), request.holdout)[0]
    if (names := sample_column(table, request)) is not None:
        column = table.sample_column or "Sample"
        annotations = table.annotations | {column: names}
        table = replace(
            table, annotations=annotations, sample_column=column, has_settled_samples=True
        )
    return samples_of(Arrivals(model, table), np.concatenate(data.table_rows))
