"""Standards that disagree grossly with the rest: misnamed, mistyped or badly measured.

Medians stand in for the correction here, as a wrong standard would pull a mean towards itself.
"""

import numpy as np
from scipy.stats import siegelslopes

from aliquot.chemometrics.arrays import Floats, Mask
from aliquot.chemometrics.model.transfer.standards import Standards

FEWEST_TO_TELL = 6
TIMES_THE_MEDIAN = 4
"""For a distance in many directions, which varies little between ordinary standards."""
TIMES_THE_MEDIAN_ERROR = 7
"""Nearly five standard deviations of a normal error."""


def find_suspects(standards: Standards) -> Mask:
    is_suspect = np.zeros(len(standards), dtype=bool)
    if len(standards) < FEWEST_TO_TELL:
        return is_suspect
    model, differences = standards.model, standards.new - standards.anchors
    shift, domain = np.median(differences, axis=0), model.whole.domain
    rest, ruler = (differences - shift) / model.predictor.scale.divisor, domain.ruler
    residuals = np.linalg.norm(ruler.residuals(rest), axis=1)
    is_suspect |= _stands_out(residuals, TIMES_THE_MEDIAN, domain.limits[0])
    # Unpaired standards of a quantity are meant to differ along the model's axes.
    if standards.originals or model.card.classes:
        is_suspect |= _stands_out(ruler.model_plane.distance(rest), TIMES_THE_MEDIAN_ERROR, 1)
    if standards.is_quantity and np.ptp(targets := standards.targets):
        answers = standards.answers(standards.new - shift)
        slope, intercept = siegelslopes(answers, targets)
        usual = (model.card.row_errors or (0.05 * targets.std(),))[0]
        misses = np.abs(answers - intercept - slope * targets)
        is_suspect |= _stands_out(misses, TIMES_THE_MEDIAN_ERROR, 5 * usual)
    return is_suspect


def _stands_out(sizes: Floats, times: float, least: float) -> Mask:
    return np.asarray(sizes > max(times * float(np.median(sizes)), least))
