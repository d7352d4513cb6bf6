"""The domain on the new instrument, where a corrected row carries the correction's error too."""

from dataclasses import replace

import numpy as np

from aliquot.chemometrics.arrays import Floats, Indices
from aliquot.chemometrics.model.domain.bounds import upper_bound
from aliquot.chemometrics.model.domain.ruler import Domain

UNSEEN_SHARE = 0.5
"""Of the old limit, allowed on top of unpaired standards' distances: the model may have trained on
these very samples, and then they lie closer than new ones will."""


def widened(domain: Domain, rows: Floats, originals: Floats | None, samples: Indices) -> Domain:
    """`rows` are scaled, each under a correction that never saw its sample. No limit shrinks.

    A training sample is unnaturally close to the model, so of a pair only the difference e counts.
    It adds its square to an unseen sample's distance d, and |e|² = (d(x + e)² + d(x - e)²) / 2 -
    d(x)² whatever centre d is taken from.
    """
    distances, base = domain.ruler.measure(rows), UNSEEN_SHARE * domain.limits
    if originals is not None:
        mirrored, own = (domain.ruler.measure(each) for each in (2 * originals - rows, originals))
        distances = np.sqrt(np.maximum((distances**2 + mirrored**2) / 2 - own**2, 0))
        base = domain.limits
    bounds = [upper_bound(each, samples) for each in distances.T]
    limits = np.maximum(domain.limits, np.hypot(base, bounds))
    # What the instruments differ by is the same in all replicates, so it does not average out.
    averaging = (domain.limits / limits).min() ** 2
    return replace(domain, limits=limits, held_out=1 - averaging * (1 - domain.held_out))
