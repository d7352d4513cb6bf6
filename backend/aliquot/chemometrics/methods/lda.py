"""Linear discriminant analysis, classic and with shrinkage.

The pooled covariance is (1 - s) W / n + s mean(diag(W / n)) I. The within-class scatter W is the
label-free total scatter less a rank-K term, so in a basis where the total is diagonal it reads
D - M' N M, with M the class means and N = (1 - s) diag(priors). By Woodbury's identity the
weights M (D - M' N M)^-1 are (I - G N)^-1 M D^-1, where G = M D^-1 M' is only K x K.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from scipy.special import softmax
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from aliquot.chemometrics.algebra.axes import Axes
from aliquot.chemometrics.algebra.basis import Basis, fix_signs, whitening
from aliquot.chemometrics.algebra.factored import MOST_SHIFTS, factored
from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.stack import FoldStack, Queries
from aliquot.chemometrics.algebra.subspace import shifted_basis
from aliquot.chemometrics.algebra.turned import downdated
from aliquot.chemometrics.archive import Saved
from aliquot.chemometrics.arrays import Estimator, Floats, Indices, Mask, divide
from aliquot.chemometrics.methods.adapter import EstimatorMethod
from aliquot.chemometrics.methods.base import (
    Cost,
    Description,
    Grids,
    Model,
    Output,
    Parameter,
    Parameters,
    Settings,
    Shape,
    downdate_seconds,
    eigenbasis_seconds,
    number,
    subspace_seconds,
)
from aliquot.chemometrics.methods.lda_nested import NestedDiscriminants
from aliquot.chemometrics.methods.linear import LinearModel
from aliquot.chemometrics.schemas.request import Scaling

# scikit-learn drops directions whose within-class correlation eigenvalue is below its inverse.
LARGEST_CONDITION = 1e8
MOST_NESTED = 50
"""With more features, a factorisation for each size in LAPACK is the quicker."""


class Discriminant(LinearModel):
    def __init__(
        self, stack: FoldStack, labels: Labels, basis: Basis, shrinkages: Sequence[float]
    ) -> None:
        self.basis, self._stack, self._shrinkages = basis, stack, shrinkages
        self._priors = labels.means(stack)
        self._means = basis.sums(stack, labels)
        counts = self._priors * stack.n_train[:, None, None]
        self._means *= divide(counts > 0, counts)[..., None]
        self._log_priors = np.log(
            self._priors, out=np.full(counts.shape, -np.inf), where=counts > 0
        )
        self._classic: tuple[Floats, Floats] | None = None

    def solve_classic(self) -> bool:
        """Solve without shrinkage. False if W is so near singular that the answer is not unique."""
        # In a whitening basis D is I / n.
        scaled_means = self._means * self._stack.n_train[:, None, None, None].astype(float)
        try:
            weights, intercept, inverse = self._solve(scaled_means, self._priors)
        except np.linalg.LinAlgError:
            return False
        self._classic = weights, intercept
        # These two traces together bound the condition of the within-class correlations.
        separation = np.abs(np.einsum("fbkk->fbk", inverse)).sum(axis=-1)
        collinearity = self._stack.once(_collinearity, self.basis)
        return bool((separation * collinearity[:, None] < LARGEST_CONDITION).all())

    def solutions(self) -> Iterator[tuple[Floats, Floats]]:
        if self._classic is not None:
            yield self._classic
            return
        stack = self._stack
        has_spread, target = _target(stack, self._priors, self._means)
        for shrinkage in self._shrinkages:
            kept = (1 - shrinkage) * has_spread
            scaled_means = self.basis.solve(
                self._means, kept / stack.n_train[:, None], shrinkage * target
            )
            yield self._solve(scaled_means, kept[..., None] * self._priors)[:2]

    def _solve(self, scaled_means: Floats, priors: Floats) -> tuple[Floats, Floats, Floats]:
        gram = scaled_means @ self._means.mT
        system = np.eye(gram.shape[-1]) - gram * priors[:, :, None]
        inverse = np.asarray(np.linalg.inv(system), dtype=float)
        intercept = self._log_priors - 0.5 * np.vecdot(inverse, gram)
        return inverse @ scaled_means, intercept, inverse


def _target(stack: FoldStack, priors: Floats, means: Floats) -> tuple[Mask, Floats]:
    """(F, B) Whether there is a W, and the variance that it is shrunk towards."""
    total = stack.total_variance[:, None]
    within = total - np.vecdot(priors, np.vecdot(means, means))
    # With one row per class there is no W, and the nearest class mean wins.
    has_spread = within > 1e-10 * total
    return has_spread, np.where(has_spread, within, total) / stack.n_measured


def _shifts(stack: FoldStack, labels: Labels, shrinkages: Sequence[float]) -> Floats:
    """(F, S) For one labelling, D is a multiple of Z'Z plus these. Full shrinkage needs none."""
    priors, n_train = labels.means(stack), stack.n_train[:, None]
    counts = priors * n_train[..., None]
    target = _target(stack, priors, labels.sums(stack) * divide(counts > 0, counts)[..., None])[1]
    return np.asarray(n_train * target * [each / (1 - each or 1) for each in shrinkages])


def _fit_classic(stack: FoldStack, labels: Labels) -> Model | None:
    """None where the within-class scatter is singular, which has no closed form."""
    if (basis := stack.once(whitening)) is None:
        return None
    model = Discriminant(stack, labels, basis, [])
    return model if model.solve_classic() else None


def _collinearity(stack: FoldStack, basis: Basis) -> Floats:
    """(F,) The trace of the inverse correlation matrix."""
    return np.asarray(np.vecdot(stack.squares, np.vecdot(basis.directions, basis.directions)))


class DiscriminantPath(Model):
    """Joins the shrunken models of a path with the classic one, which always comes last."""

    def __init__(self, stack: FoldStack, labels: Labels, models: list[Model]) -> None:
        self._stack, self._labels, self._models = stack, labels, models

    def predict(self, queries: Queries) -> Iterator[Output]:
        for model in self._models:
            yield from model.predict(queries)

    def describe(self) -> Description:
        description = self._models[0].describe()
        if description.coefficients is None:
            return description
        priors = self._labels.means(self._stack)[0, 0]
        present = priors > 0
        counts = priors[present, None] * self._stack.n_rows
        means = self._labels.sums(self._stack)[0, 0, present] / counts
        axes = _canonical_axes(description.coefficients[present], means, priors[present])
        return replace(description, axes=axes)

    def save(self, description: Description) -> Saved:
        return super().save(description) or self._models[0].save(description)


def _canonical_axes(coefficients: Floats, means: Floats, priors: Floats) -> Axes | None:
    """The directions that best part the classes, scaled to unit spread within them."""
    root = np.sqrt(priors)[:, None]
    weights = root * (coefficients - priors @ coefficients)
    between, mixtures = np.linalg.eigh(weights @ (root * means).T)
    between, mixtures = between[::-1], mixtures[:, ::-1]
    count = min(np.count_nonzero(between > 1e-10 * abs(between[0])), len(priors) - 1)
    if not count:
        return None
    directions = (mixtures[:, :count] / np.sqrt(between[:count])).T @ weights
    directions *= fix_signs(directions)[:, None]
    return Axes("lda", directions, directions, between[:count] / between[:count].sum())


class NearestMean:
    """Stands in for scikit-learn's estimator where no class has any spread, as shrinkage does."""

    def __init__(self, stack: FoldStack, fold: int, y: Floats) -> None:
        self.classes_, first, counts = np.unique(y, return_index=True, return_counts=True)
        means = stack.matrix(fold)[first]
        weights = means * stack.n_features / stack.total_variance[fold]
        intercept = np.log(counts / len(y)) - np.vecdot(weights, means / 2 + stack.offset[fold])
        # scikit-learn gives two classes one plane.
        rows = [[-1, 1]] if len(means) == 2 else np.eye(len(means))
        self.coef_, self.intercept_ = rows @ weights, rows @ intercept

    def decision_function(self, inputs: Floats) -> Floats:
        scores: Floats = inputs @ self.coef_.T + self.intercept_
        return scores[:, 0] if len(self.coef_) == 1 else scores


class Lda(EstimatorMethod):
    name = "lda"
    label = "LDA"
    help = "Linear discriminant analysis: straight boundaries between classes of similar spread."
    sentence = "linear discriminant analysis (LDA)"
    task = "classification"
    score_kind = "probability"
    is_batched = ignores_turning = True
    parameters = (
        Parameter(
            name="shrinkage",
            label="Shrinkage",
            help="0 is classic LDA. Values up to 1 steady it when features are many.",
            kind="number",
            minimum=0,
            maximum=1,
            tunable=True,
            larger_is_simpler=True,
        ),
    )

    def default_grids(self, shape: Shape, given: Grids) -> Grids:
        if shape.n_rows >= 2 * shape.n_features:
            return {"shrinkage": [0]}
        return self.search_grids(shape)

    def search_grids(self, shape: Shape) -> Grids:
        # Many recipes make the features dependent, and classic LDA then has no closed form.
        return {"shrinkage": [1, 1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6]}

    def fit(self, stack: FoldStack, labels: Labels, path: Sequence[Settings], seed: int) -> Model:
        shrinkages = [number(settings, "shrinkage") for settings in path]
        models: list[Model] = []
        if shrunken := [shrinkage for shrinkage in shrinkages if shrinkage > 0]:
            shifts = partial(_shifts, stack, labels, shrunken)
            basis = (
                downdated(stack, labels, shifts)
                or factored(stack, labels, shifts)
                or shifted_basis(stack, labels, shifts)
            )
            models.append(Discriminant(stack, labels, basis, shrunken))
        if 0 in shrinkages:
            models.append(_fit_classic(stack, labels) or super().fit(stack, labels, [{}], seed))
        return DiscriminantPath(stack, labels, models)

    def nests(self, path: Sequence[Settings], n_features: int) -> bool:
        return n_features <= MOST_NESTED and all(settings["shrinkage"] == 0 for settings in path)

    def fit_nested(
        self, stack: FoldStack, labels: Labels, order: Indices, widths: Sequence[int]
    ) -> Model | None:
        model = NestedDiscriminants(stack, labels, order, widths)
        return model if model.condition < LARGEST_CONDITION else None

    def estimator(self, params: Parameters, seed: int) -> Estimator:
        return LinearDiscriminantAnalysis()

    def reference(self, params: Parameters, seed: int, scaling: Scaling) -> Estimator:
        if params["shrinkage"] == 0:
            return LinearDiscriminantAnalysis()
        return LinearDiscriminantAnalysis(solver="lsqr", **params)

    def fit_one(
        self, stack: FoldStack, fold: int, y: Floats, params: Parameters, seed: int
    ) -> Estimator:
        try:
            return super().fit_one(stack, fold, y, params, seed)
        except (IndexError, ValueError):
            return NearestMean(stack, fold, y)

    def classify(self, estimator: Estimator, inputs: Floats) -> tuple[Floats, Indices]:
        scores = estimator.decision_function(inputs)
        scores = np.outer(scores, [-0.5, 0.5]) if scores.ndim == 1 else scores
        return scores, scores.argmax(axis=1)

    def present(self, scores: Floats) -> Floats:
        return np.where(np.isfinite(scores), softmax(scores, axis=1), -np.inf)

    def cost(self, shape: Shape, path: Sequence[Settings]) -> Cost:
        size, n_classes = shape.rank, shape.n_classes
        sums = 5e-11 * n_classes * size * (size + shape.n_test)
        solve = 1e-6 + 3e-8 * n_classes**2 + n_classes * (4e-9 * size + 1.5e-8 * shape.n_test)
        solve += 6e-11 * n_classes * size * (shape.n_test + 2 * n_classes)
        if any(settings["shrinkage"] != 0 for settings in path):
            alone = downdate_seconds(shape, len(path))
            if not (alone or shape.is_wide) and len(path) <= MOST_SHIFTS:
                alone = (1 + len(path)) * eigenbasis_seconds(shape) / 15
            alone = alone or subspace_seconds(shape, n_classes * (len(path) + 1))
            return Cost(eigenbasis_seconds(shape), sums + solve * len(path), alone)
        if shape.is_singular:
            return Cost(0, 2e-3 + 4 * eigenbasis_seconds(shape) + 4e-10 * shape.n_rows * size**2)
        return Cost(eigenbasis_seconds(shape) / 5, sums + solve)
