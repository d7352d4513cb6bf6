"""Which training samples to measure on the other instrument."""

import numpy as np
from sklearn.metrics import pairwise_distances_chunked

from aliquot.chemometrics.arrays import Floats
from aliquot.chemometrics.model.stored import StoredModel
from aliquot.chemometrics.model.transfer.measured import Sample
from aliquot.chemometrics.schemas.transfer import SuggestedStandard


def kennard_stone(points: Floats, count: int) -> list[int]:
    """The two farthest apart, and then always the one farthest from those already taken."""
    reaches = pairwise_distances_chunked(
        points, reduce_func=lambda chunk, _: chunk.max(axis=1), working_memory=64
    )
    chosen, gaps = [int(np.concatenate([*reaches]).argmax())], np.full(len(points), np.inf)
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
