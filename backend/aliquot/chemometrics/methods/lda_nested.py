"""Classic LDA on the first few of some features, for every number of them at once.

The Cholesky factor L of the pooled covariance of the first j features is the corner of that of all.
With A = M L^-T for the class means M, the weights on j features are the first j columns of A times
the first j rows of L^-1. Labellings lie along the last axis, so a step serves all of them.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.stack import FoldStack, Queries
from aliquot.chemometrics.arrays import Floats, Indices, divide
from aliquot.chemometrics.methods.base import Model, Output


class NestedDiscriminants(Model):
    def __init__(
        self, stack: FoldStack, labels: Labels, order: Indices, widths: Sequence[int]
    ) -> None:
        """For a single fold. `order` (B, k) lists each labelling's features as they enter."""
        self._order, (n_labellings, k) = order, order.shape
        n_rows, priors = stack.n_train[0], labels.means(stack)[0].T
        sums = labels.sums(stack)[0][np.arange(n_labellings), :, order.T]
        sums = np.ascontiguousarray(sums.mT) / n_rows
        means = sums * divide(priors > 0, priors)
        total = _covariances(stack, order)
        with np.errstate(all="ignore"):
            located, inverse = _factorise(total, means, sums)
            conditions = np.einsum("iib,ijb,ijb->b", total, inverse, inverse)
        self.condition = float(conditions.max())
        """Bounds that of the within-class correlations. Not a number if they are singular."""
        plane = np.zeros((len(priors), k + 1, n_labellings))
        plane[:, k] = np.log(priors, out=np.full(priors.shape, -np.inf), where=priors > 0)
        self._planes = np.empty((n_labellings, len(widths), len(priors), k + 1))
        for index, (start, stop) in enumerate(zip([0, *widths], widths, strict=False)):
            added = located[:, start:stop]
            plane[:, :stop] += np.einsum("cjb,ijb->cib", added, inverse[:stop, start:stop])
            plane[:, k] -= 0.5 * np.einsum("cjb,cjb->cb", added, added)
            self._planes[:, index] = plane.transpose(2, 0, 1)

    def predict(self, queries: Queries) -> Iterator[Output]:
        rows = queries.once(_features_and_ones)
        rows = rows[np.column_stack([self._order, np.full(len(self._order), -1)])]
        for planes in self._planes.swapaxes(0, 1):
            scores = np.empty((planes.shape[1], len(rows), rows.shape[-1]))
            # An absent class's infinite intercept may meet the zeros that BLAS pads with.
            with np.errstate(invalid="ignore"):
                np.matmul(planes, rows, out=scores.swapaxes(0, 1))
            yield Output(scores.swapaxes(0, 1)[None], _highest(scores)[None])


def _covariances(stack: FoldStack, order: Indices) -> Floats:
    """(k, k, B) Of all training rows. A constant feature gets 1, and so no weight."""
    features, places = np.ascontiguousarray(order.T), np.arange(order.shape[1])
    if stack.is_wide:
        columns = stack.once(_by_feature)[order]
        total = np.ascontiguousarray((columns @ columns.mT).transpose(1, 2, 0))
    else:
        total = stack.scatter[0].take(features[:, None] * stack.n_features + features)
    total /= stack.n_train[0]
    total[places, places] += stack.is_constant[0, features]
    return total


def _factorise(total: Floats, means: Floats, sums: Floats) -> tuple[Floats, Floats]:
    """A (K, k, B) and L^-T (k, k, B), as the rows below L in the factor of [W; M; I]."""
    k, n_classes, n_labellings = means.shape
    factor = np.zeros((2 * k + n_classes, k, n_labellings))
    for step in range(k):
        live = factor[step : k + n_classes + step + 1]
        column = live[:, step]
        column[: k - step] = total[step, step:] - np.einsum("icb,cb->ib", means[step:], sums[step])
        column[k - step : k - step + n_classes], column[-1] = means[step], 1
        column -= np.einsum("rjb,jb->rb", live[:, :step], live[0, :step])
        column /= np.sqrt(column[0])
    return factor[k : k + n_classes], factor[k + n_classes :]


def _by_feature(stack: FoldStack) -> Floats:
    return np.ascontiguousarray(stack.matrix(0).T)


def _features_and_ones(queries: Queries) -> Floats:
    return np.vstack([queries.scaled[0].T, np.ones(queries.values.shape[1])]).copy(order="C")


def _highest(scores: Floats) -> Indices:
    """`argmax` along the first axis, several times as fast for a few classes."""
    best, winner = scores[0], np.zeros(scores.shape[1:], dtype=np.min_scalar_type(len(scores)))
    for code in np.arange(1, len(scores), dtype=winner.dtype):
        np.maximum(winner, (scores[code] > best) * code, out=winner)
        if code + 1 < len(scores):
            best = np.maximum(best, scores[code])
    return winner.astype(np.intp)
