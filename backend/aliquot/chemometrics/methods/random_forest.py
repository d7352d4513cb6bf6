"""Random forest classification."""

from sklearn.ensemble import RandomForestClassifier

from aliquot.chemometrics.methods.base import (
    Grids,
    Shape,
)
from aliquot.chemometrics.methods.trees import DEPTH, LEAF, SPLIT_FEATURES, TREES, TreeMethod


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
