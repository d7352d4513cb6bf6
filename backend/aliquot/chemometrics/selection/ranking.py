"""Ranking features on training rows, and how much the folds agree on the best."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_selection import mutual_info_classif, mutual_info_regression

from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.latent import fit_components
from aliquot.chemometrics.algebra.stack import FoldStack
from aliquot.chemometrics.arrays import Floats, Indices, divide
from aliquot.chemometrics.schemas.request import SelectionMethod

VIP_COMPONENTS = 3
MUTUAL_NEIGHBOURS = 3


def rank_features(
    method: SelectionMethod, stack: FoldStack, labels: Labels, count: int, seed: int
) -> Indices:
    """(B, count) The best features of a single fold under each labelling, best first."""
    if method == "anova":
        merit = _explained_share(stack, labels)[0]
    elif method == "vip":
        merit = fit_components(stack, labels, min(VIP_COMPONENTS, stack.n_features)).vip()[0]
    else:
        merit = _mutual_information(stack, labels, seed)
    merit[:, stack.is_constant[0]] = -1
    # Among equals SelectKBest keeps the later feature; a nudge does so without a full sort.
    merit += (np.abs(merit) + 1e-200) * np.linspace(0, 1e-11, stack.n_features)
    best = np.argpartition(merit, -count, axis=1)[:, -count:]
    order = np.argsort(-np.take_along_axis(merit, best, axis=1), axis=1)
    return np.take_along_axis(best, order, axis=1)


def _explained_share(stack: FoldStack, labels: Labels) -> Floats:
    """Between-class over total sum of squares, or n times r squared. Both rise with F."""
    sums = labels.sums(stack)
    shares = labels.means(stack) if labels.n_classes else np.ones(sums.shape[:-1])
    between = np.vecmat(divide(shares > 0, shares), np.square(sums, out=sums))
    return np.asarray(between * divide(~stack.is_constant, stack.squares)[:, None])


def _mutual_information(stack: FoldStack, labels: Labels, seed: int) -> Floats:
    estimate = mutual_info_classif if labels.n_classes else mutual_info_regression
    matrix = stack.matrix(0) + stack.offset[0]
    merits = np.zeros((labels.n_labellings, stack.n_features))
    for labelling in range(labels.n_labellings):
        y = labels.training(stack, 0, labelling)
        # The estimate looks at each row's neighbours: of its class, if there are classes.
        if (np.bincount(y).max() if labels.n_classes else len(y)) > 1:
            n_neighbors = min(MUTUAL_NEIGHBOURS, len(y) - 1)
            merits[labelling] = estimate(matrix, y, n_neighbors=n_neighbors, random_state=seed)
    return merits


def selection_frequencies(chosen: Sequence[Indices], n_features: int) -> Floats:
    return np.bincount(np.concatenate(chosen), minlength=n_features) / len(chosen)


def stability(frequencies: Floats, n_folds: int) -> float | None:
    """Nogueira, Sechidis and Brown (2018). Undefined for one fold, or when all features stay."""
    share = frequencies.mean()
    if n_folds < 2 or share >= 1:
        return None
    variance = n_folds / (n_folds - 1) * np.mean(frequencies * (1 - frequencies))
    return float(1 - variance / (share * (1 - share)))


def default_sizes(n_features: int) -> list[int]:
    """The numbers of features to try, roughly evenly spaced on a log scale."""
    sizes = [1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 100, 200, 500, 1000, 2000]
    return [size for size in sizes if size < n_features] + [n_features]
