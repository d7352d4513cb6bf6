"""Principal component regression."""

from collections.abc import Sequence

import numpy as np
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline

from aliquot.chemometrics.algebra.axes import Axes, principal_axes
from aliquot.chemometrics.algebra.basis import Basis
from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.stack import FoldStack
from aliquot.chemometrics.algebra.subspace import leading_basis
from aliquot.chemometrics.arrays import Estimator, Floats, divide
from aliquot.chemometrics.methods.base import Grids, Parameters, Settings, Shape, integers, number
from aliquot.chemometrics.methods.filtered import FilterMethod
from aliquot.chemometrics.methods.shared_parameters import COMPONENTS
from aliquot.chemometrics.schemas.request import Scaling


class Pcr(FilterMethod):
    name = "pcr"
    label = "PCR"
    help = "Principal component regression: least squares on the first principal components."
    sentence = "principal component regression (PCR)"
    parameters = (COMPONENTS,)

    def default_grids(self, shape: Shape, given: Grids) -> Grids:
        return {"n_components": list(range(1, 26))}

    def limits(self, shape: Shape) -> dict[str, int]:
        return {"n_components": shape.rank}

    def basis(self, stack: FoldStack, labels: Labels, path: Sequence[Settings]) -> Basis:
        return stack.once(leading_basis, max(integers(path, "n_components")))

    def factors(self, stack: FoldStack, eigenvalues: Floats, settings: Settings) -> Floats:
        is_kept = np.arange(eigenvalues.shape[1]) < number(settings, "n_components")
        return divide(is_kept, eigenvalues)

    def reference(self, params: Parameters, seed: int, scaling: Scaling) -> Estimator:
        return make_pipeline(PCA(**params, svd_solver="full"), LinearRegression(tol=1e-14))

    def components(self, stack: FoldStack, settings: Settings) -> Axes:
        return principal_axes(stack, int(number(settings, "n_components")))
