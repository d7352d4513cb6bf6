"""Piecewise direct standardisation, as a ridge regression of the difference between instruments.

At each point, (original - new) is regressed on a window of the new spectrum, with a free
intercept. A large penalty so leaves a plain offset, and not a flat spectrum.

With K the windows' Gram matrix, A = (K + penalty I)^-1 and G = A - A 1 1' A / (1' A 1), rows S that
are left out have the residuals inv(G_SS) (G d)_S. One inverse so serves every fold and pair.
"""

import numpy as np

from aliquot.chemometrics.arrays import Floats
from aliquot.chemometrics.model.correction import Correction, windows


def penalties(original: Floats, divisor: Floats, window: int, penalty: float) -> Floats:
    """(p,) Relative to the scatter in a mean window, so that units do not matter."""
    scatter = len(original) * window * (original / divisor).var(axis=0).mean()
    return np.asarray(penalty * (scatter or 1) * divisor**2)


def fit_piecewise(new: Floats, original: Floats, window: int, ridge: Floats) -> Correction:
    centre, difference = new.mean(axis=0), original - new
    local = windows(new - centre, window).transpose(1, 2, 0)
    scatter = local @ local.mT + ridge[:, None, None] * np.eye(window)
    band = np.linalg.solve(scatter, local @ difference.T[..., None])[..., 0]
    of_centre = np.vecdot(windows(centre[None], window)[0], band)
    return Correction(difference.mean(axis=0) - of_centre, band)


def held_out_pairs(new: Floats, original: Floats, window: int, ridge: Floats) -> Floats:
    """(n, n, p) Entry [i, j] is row j, corrected by a fit without rows i and j."""
    n, each = len(new), np.arange(len(new))
    local = windows(new - new.mean(axis=0), window).transpose(1, 0, 2)
    inverse = np.linalg.inv(local @ local.mT / ridge[:, None, None] + np.eye(n))
    sums = inverse.sum(axis=2)
    inverse -= sums[:, :, None] * sums[:, None] / sums.sum(axis=1)[:, None, None]
    weights = (inverse @ (original - new).T[..., None])[..., 0]
    diagonal = inverse[:, each, each]
    share = inverse / diagonal[:, :, None]
    share[:, each, each] = 0
    residuals = (weights[:, None] - share * weights[:, :, None]) / (
        diagonal[:, None] - share * inverse
    )
    return np.asarray(original - residuals.transpose(1, 2, 0))
