"""How much the folds agree on the features that they choose."""

from collections.abc import Sequence

import numpy as np

from aliquot.chemometrics.arrays import Floats, Indices


def selection_frequencies(chosen: Sequence[Indices], n_features: int) -> Floats:
    return np.bincount(np.concatenate(chosen), minlength=n_features) / len(chosen)


def stability(frequencies: Floats, n_folds: int) -> float | None:
    """Nogueira, Sechidis and Brown (2018). Undefined for one fold, or when all features stay."""
    share = frequencies.mean()
    if n_folds < 2 or share >= 1:
        return None
    variance = n_folds / (n_folds - 1) * np.mean(frequencies * (1 - frequencies))
    return float(1 - variance / (share * (1 - share)))
