import numpy as np
from sklearn.feature_selection import f_classif, f_regression

from aliquot.chemometrics.algebra.labels import Labels
from aliquot.chemometrics.algebra.stack import FoldStack
from aliquot.chemometrics.arrays import Floats, divide
from aliquot.chemometrics.selection.base import Context
from aliquot.chemometrics.selection.ranking import Merit, Ranker


class Anova(Ranker):
    name = "anova"
    label = "ANOVA F"
    help = "How well each feature alone follows the label."

    def merit(self, context: Context) -> Merit:
        statistic: Merit = f_classif if context.has_classes else f_regression
        return statistic

    def merits(self, stack: FoldStack, labels: Labels, context: Context) -> Floats:
        """Between-class over total sum of squares, or n times r squared. Both rise with F."""
        sums = labels.once(Labels.sums, stack)  # The model on the selected features needs them too.
        shares = labels.means(stack) if labels.n_classes else np.ones(sums.shape[:-1])
        between = np.vecmat(divide(shares > 0, shares), np.square(sums))
        return np.asarray(between[0] * divide(~stack.is_constant, stack.squares))

    def sentence(self, context: Context) -> str:
        return f"with the highest {'ANOVA' if context.has_classes else 'univariate regression'} F"
