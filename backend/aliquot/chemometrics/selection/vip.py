from functools import partial

import numpy as np

from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.latent import converged_pls, fit_components
from aliquot.chemometrics.algebra.stack import FoldStack
from aliquot.chemometrics.arrays import Floats, Targets
from aliquot.chemometrics.selection.base import Context
from aliquot.chemometrics.selection.ranking import Merit, Ranker

COMPONENTS = 3


def vip(X: Floats, y: Targets, n_components: int, has_classes: bool) -> Floats:
    """Variable importance in projection."""
    responses = y[:, None] == np.unique(y) if has_classes else y
    pls = converged_pls(min(n_components, X.shape[1], len(X) - 1)).fit(X, responses)
    explained = (pls.x_scores_**2).sum(axis=0) * (pls.y_loadings_**2).sum(axis=0)
    return np.asarray(np.sqrt(X.shape[1] * pls.x_weights_**2 @ explained / explained.sum()))


class Vip(Ranker):
    name = "vip"
    label = "VIP"
    help = "Each feature's weight in a PLS model of three components."

    def merit(self, context: Context) -> Merit:
        return partial(vip, n_components=COMPONENTS, has_classes=context.has_classes)

    def merits(self, stack: FoldStack, labels: Labels, context: Context) -> Floats:
        return np.asarray(fit_components(stack, labels, min(COMPONENTS, stack.n_features)).vip()[0])

    def sentence(self, context: Context) -> str:
        return f"with the highest VIP in a PLS model of {COMPONENTS} components"
