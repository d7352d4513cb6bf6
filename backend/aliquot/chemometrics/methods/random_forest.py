"""Random forest classification."""

from sklearn.ensemble import RandomForestClassifier

from aliquot.chemometrics.archive import Saved
from aliquot.chemometrics.arrays import Floats
from aliquot.chemometrics.methods.base import (
    Answers,
    Grids,
    Parameters,
    Shape,
)
from aliquot.chemometrics.methods.trees import (
    DEPTH,
    LEAF,
    SPLIT_FEATURES,
    TREES,
    TreeMethod,
    sum_leaves,
)


class RandomForest(TreeMethod):
    name = "random_forest"
    label = "Random forest"
    help = "Many decision trees vote. Needs no scaling and copes with odd features."
    sentence = "a random forest"
    task = "classification"
    score_kind = "votes"
    parameters = (TREES, DEPTH, LEAF, SPLIT_FEATURES)
    ensemble, seconds_per_tree, levels = RandomForestClassifier, 7e-4, 4

    def default_grids(self, shape: Shape, given: Grids) -> Grids:
        return {
            "n_estimators": [100],
            "max_depth": ["unlimited"],
            "min_samples_leaf": [1],
            "max_features": ["sqrt"],
        }

    def evaluate_estimator(self, saved: Saved, params: Parameters, rows: Floats) -> Answers:
        return sum_leaves(saved, rows) / len(saved["roots"]), None
