"""The loss of many multinomial regressions and its slope, in few passes over their logits."""

import numpy as np

from aliquot.chemometrics.arrays import Floats, Indices, Mask
from aliquot.chemometrics.compiled import kernel

LOWEST = -200.0
"""Smaller probabilities would be subnormal in products, which is slow."""


@kernel("void(f8[:, :, ::1], i8[:, ::1], b1[:, ::1], f8[:, :, ::1], f8[:, ::1])", reorder=True)
def _below_top(
    logits: Floats, codes: Indices, is_trained: Mask, below: Floats, gaps: Floats
) -> None:
    """How far each logit is below its row's largest; `gaps` has it whole for the row's class."""
    for problem in range(len(logits)):
        top = gaps[problem]
        for code in range(logits.shape[1]):
            if is_trained[problem, code]:
                for i in range(len(top)):
                    top[i] = max(top[i], logits[problem, code, i])
        for code in range(logits.shape[1]):
            own, out = logits[problem, code], below[problem, code]
            most = 0.0 if is_trained[problem, code] else LOWEST
            for i in range(len(top)):
                out[i] = min(max(own[i] - top[i], LOWEST), most)
        for i, code in enumerate(codes[problem % len(codes)]):
            top[i] -= logits[problem, code, i]


@kernel("void(f8[:, :, ::1], i8[:, ::1], f8[:, ::1], f8[:, ::1])", reorder=True)
def _to_errors(odds: Floats, codes: Indices, weights: Floats, totals: Floats) -> None:
    rivals, factor = np.empty(odds.shape[2]), np.empty(odds.shape[2])
    for problem in range(len(odds)):
        own, total = codes[problem % len(codes)], totals[problem]
        rivals[:] = 0
        for code in range(odds.shape[1]):
            each = odds[problem, code]
            for i in range(len(total)):
                total[i] += each[i]
                rivals[i] += each[i] * (own[i] != code)
        for i in range(len(total)):
            factor[i] = weights[problem, i] / total[i]
        # The own class's error is the sum of the others', which keeps its digits near certainty.
        for code in range(odds.shape[1]):
            each = odds[problem, code]
            for i in range(len(total)):
                each[i] = (each[i] * (own[i] != code) - rivals[i] * (own[i] == code)) * factor[i]


def cross_entropy(
    logits: Floats, codes: Indices, weights: Floats, is_trained: Mask
) -> tuple[Floats, Floats]:
    """The loss (P,), and its slope in the logits (P, K, n): weighted probabilities less the truth.

    `codes` (P or 1, n) are the rows' classes. Classes that are not trained (P, K) take no part.
    """
    errors, gaps = np.empty(logits.shape), np.full(weights.shape, -np.inf)
    totals = np.zeros(weights.shape)
    _below_top(logits, codes, is_trained, errors, gaps)
    np.exp(errors, out=errors)  # NumPy's takes several numbers at once, unlike a kernel's.
    _to_errors(errors, codes, weights, totals)
    return np.vecdot(np.log(totals) + gaps, weights), errors
