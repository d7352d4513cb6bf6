"""Which training samples to measure on the other instrument."""

import numpy as np
from sklearn.metrics import pairwise_distances_chunked

from aliquot.chemometrics.arrays import Floats
from aliquot.chemometrics.model.stored import StoredModel
from aliquot.chemometrics.model.transfer.measured import Sample
from aliquot.chemometrics.schemas.transfer import SuggestedStandard

_MOST_DISTANCES = 200_000_000


def _end_of_farthest_pair(points: Floats) -> int:
    """Beyond 14,000 points only the outermost are tried, since all pairs could take hours."""
    radii = np.linalg.norm(points - points.mean(axis=0), axis=1)
    outer = np.sort(np.argsort(-radii)[: _MOST_DISTANCES // len(points)])
    reaches = pairwise_distances_chunked(
        points[outer], points, reduce_func=lambda chunk, _: chunk.max(axis=1), working_memory=64
    )
    return int(outer[np.concatenate([*reaches]).argmax()])


def kennard_stone(points: Floats, count: int) -> list[int]:
    """The two farthest apart, and then always the one farthest from those already taken."""
    chosen, gaps = [_end_of_farthest_pair(points)], np.full(len(points), np.inf)
    while len(chosen) < min(count, len(points)):
        gaps = np.minimum(gaps, np.linalg.norm(points - points[chosen[-1]], axis=1))
        gaps[chosen[-1]] = -1
        chosen.append(int(gaps.argmax()))
    return chosen


def suggest_standards(
    model: StoredModel, samples: list[Sample], count: int
) -> list[SuggestedStandard]:
    """Most useful first. Distances are in the standardised scores that the model works with."""
    domain = model.untransferred.whole.domain
    training = [each for each in samples if each.is_training]
    scaled = model.predictor.scale(np.array([each.mean for each in training]))
    # Kennard-Stone goes for outliers first, and those make poor standards.
    is_ordinary = domain.ratios(scaled).max(axis=1) <= 1
    pool = np.flatnonzero(is_ordinary | (is_ordinary.sum() < count))
    chosen = pool[kennard_stone(scaled[pool] @ model.score_plane.directions.T, count)]
    return [SuggestedStandard(sample=training[i].name, reference=training[i].label) for i in chosen]
