"""Telling a batch from another instrument: its samples all miss the model in the same way."""

import numpy as np

from aliquot.chemometrics.arrays import Floats, divide
from aliquot.chemometrics.schemas.caveats import Notice, warn

FEWEST_SAMPLES = 3
SHARE = 0.8
LEAST_COSINE = 0.7
"""The common part is then about half of a sample's squared residual, or more."""

OTHER_INSTRUMENT: Notice = warn(
    "other_instrument",
    None,
    "The whole batch differs from the training samples in the same way. If it is the same kind of "
    "material, this looks like another instrument, or one that has changed. A few standards carry "
    "the model over to it: see the Transfer tab of the released model.",
)


def share_a_shift(residuals: Floats, limit: float) -> bool:
    """`residuals` are the samples' parts that the training rows' components do not describe.

    Samples that are merely rich or poor in something lie far out along those components instead.
    """
    if len(residuals) < FEWEST_SAMPLES:
        return False
    lengths = np.linalg.norm(residuals, axis=1)
    directions = divide(residuals, lengths[:, None])
    others = directions.sum(axis=0) - directions
    cosines = divide(np.vecdot(directions, others), np.linalg.norm(others, axis=1))
    return bool(np.mean((lengths > limit) & (cosines > LEAST_COSINE)) >= SHARE)
