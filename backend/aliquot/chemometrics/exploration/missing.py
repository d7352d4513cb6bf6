"""Where the gaps in a table are, and which features carry no information."""

import numpy as np
import pandas as pd

from aliquot.chemometrics.exploration.measurements import Measurements, Overview
from aliquot.schema import Schema


class FeatureGaps(Schema):
    feature: str
    position: float | None
    n_missing: int


class RowGaps(Schema):
    row: int
    sample: str
    label: str
    n_missing: int


class ClassGaps(Schema):
    label: str
    n_rows: int
    n_missing: int


class MissingValues(Overview):
    n_missing: int
    features: list[FeatureGaps]
    """Those with a gap."""
    rows: list[RowGaps]
    """Those with a gap."""
    classes: list[ClassGaps]
    constant_features: list[str]


def missing_values(data: Measurements) -> MissingValues:
    gaps = np.isnan(data.X)
    by_feature, by_row = gaps.sum(axis=0), gaps.sum(axis=1)
    constant = np.fmax.reduce(data.X) == np.fmin.reduce(data.X)
    return MissingValues(
        **dict(data.overview()),
        n_missing=int(by_row.sum()),
        features=[
            FeatureGaps(
                feature=data.feature_names[index],
                position=None if data.positions is None else data.positions[index],
                n_missing=int(by_feature[index]),
            )
            for index in np.flatnonzero(by_feature)
        ],
        rows=[
            RowGaps(
                row=int(data.rows[index]),
                sample=data.samples[index],
                label=data.labels[index],
                n_missing=int(by_row[index]),
            )
            for index in np.flatnonzero(by_row)
        ],
        classes=[
            ClassGaps(label=str(label), n_rows=len(counts), n_missing=int(counts.sum()))
            for label, counts in pd.Series(by_row).groupby(np.array(data.labels))
        ],
        constant_features=[data.feature_names[index] for index in np.flatnonzero(constant)],
    )
