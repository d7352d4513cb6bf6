"""Naming a feature that gives the label by itself, and so may be no measurement at all."""

from collections.abc import Iterator

import numpy as np

from aliquot.chemometrics.data.dataset import Dataset
from aliquot.chemometrics.schemas.caveats import Notice
from aliquot.chemometrics.schemas.dialog import Advice, Fix
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.errors import listing
from aliquot.tables.infer.giveaways import is_beyond_chance, separating

CODE = "feature_gives_label"
MOST_SUSPECTS = 3
"""Where more features part the classes, the classes are simply far apart."""


def _find(data: Dataset) -> list[str]:
    levels, in_order = np.unique(data.y, return_inverse=True)[1], data.classes is None
    units = np.unique(data.samples * (levels.max() + 1) + levels, return_index=True)[1]
    n_features = data.X.shape[1]
    if n_features < 2 or not is_beyond_chance(levels[units], n_features, in_order):
        return []
    return [data.feature_names[column] for column in separating(data.X, levels, in_order)]


def _is_suspect(found: list[str], data: Dataset) -> bool:
    return 0 < len(found) <= min(MOST_SUSPECTS, data.X.shape[1] / 2)


def _message(found: list[str], data: Dataset, request: AnalysisRequest) -> str:
    message = f"“{found[0]}” alone gives “{request.label_column}” in every row."
    if found[1:]:
        message = (
            f"Any one of {len(found):,} features is enough to tell “{request.label_column}” "
            f"in every row: {listing(found, MOST_SUSPECTS)}."
        )
    if not _is_suspect(found, data):
        return message
    return f"{message} If the label was worked out from it, the score says nothing about the rest."


def giveaway_notices(data: Dataset, request: AnalysisRequest) -> Iterator[Notice]:
    if found := _find(data):
        message, is_suspect = _message(found, data, request), _is_suspect(found, data)
        yield Notice(code=CODE, level="warning" if is_suspect else "info", message=message)


def advise_on_giveaways(data: Dataset, request: AnalysisRequest) -> Iterator[Advice]:
    if not (found := _find(data)):
        return
    others = [name for name in data.feature_names if name not in found]
    label = f"Leave {'them' if found[1:] else 'it'} out"
    fix = Fix(label=label, changes={"features": [*others]}) if _is_suspect(found, data) else None
    yield Advice(code=CODE, message=_message(found, data, request), fix=fix)
