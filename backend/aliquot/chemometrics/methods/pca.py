"""Principal component analysis. It predicts nothing, so it has no cross-validation."""

from collections.abc import Iterator, Sequence

from sklearn.decomposition import PCA

from aliquot.chemometrics.algebra.axes import Axes, principal_axes
from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.stack import FoldStack, Queries
from aliquot.chemometrics.arrays import Estimator
from aliquot.chemometrics.data.dataset import Dataset
from aliquot.chemometrics.methods.base import (
    Cost,
    Description,
    Grids,
    Method,
    Model,
    Output,
    Parameters,
    Settings,
    Shape,
    eigenbasis_seconds,
    integers,
)
from aliquot.chemometrics.methods.shared_parameters import COMPONENTS
from aliquot.chemometrics.schemas.request import Scaling
from aliquot.chemometrics.schemas.result import Findings
from aliquot.errors import InputError
from aliquot.phrases import count, percent


class PcaModel(Model):
    def __init__(self, axes: Axes) -> None:
        self._axes = axes

    def predict(self, queries: Queries) -> Iterator[Output]:
        yield Output((self._axes.directions @ queries.scaled.mT)[:, None])

    def describe(self) -> Description:
        return Description(axes=self._axes, r2x=float(self._axes.explained.sum()))

    def findings(self, data: Dataset) -> Findings:
        shares = self._axes.explained.tolist()
        summary = (
            f"The first principal component explains {percent(shares[0])} of the variance in "
            f"{count(len(data), 'row')} of {count(self._axes.directions.shape[1], 'feature')}"
        )
        if len(shares) > 1:
            summary += f", the first two {percent(sum(shares[:2]))}"
        if len(shares) > 2:
            summary += f", and all {len(shares)} together {percent(sum(shares))}"
        verb = "explains" if len(shares) == 1 else "explain"
        return Findings(
            headline=f"{count(len(shares), 'component')} {verb} {percent(sum(shares))}",
            summary=f"{summary}.",
            explained_variance=shares,
        )


class Pca(Method):
    name = "pca"
    label = "PCA"
    help = "Principal component analysis: a map of the samples that does not use the label."
    sentence = "principal component analysis (PCA)"
    task = "exploration"
    parameters = (COMPONENTS.model_copy(update={"tunable": False}),)

    def default_grids(self, shape: Shape, given: Grids) -> Grids:
        return {"n_components": [min(5, shape.rank)]}

    def limits(self, shape: Shape) -> dict[str, int]:
        return {"n_components": shape.rank}

    def fit(self, stack: FoldStack, labels: Labels, path: Sequence[Settings], seed: int) -> Model:
        axes = principal_axes(stack, *integers(path, "n_components"))
        if not len(axes.directions):
            raise InputError("After preprocessing, all rows are the same.", "preprocessing")
        return PcaModel(axes)

    def reference(self, params: Parameters, seed: int, scaling: Scaling) -> Estimator:
        return PCA(**params, svd_solver="full")

    def cost(self, shape: Shape, path: Sequence[Settings]) -> Cost:
        return Cost(eigenbasis_seconds(shape), 0)
