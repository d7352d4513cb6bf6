"""What clustering and the tests of single features find."""

from typing import Literal

from aliquot.schema import Schema


class ClusterAgreement(Schema):
    """The clusters against the classes. A sample counts once, where most of its replicates lie."""

    counts: list[list[int]]
    """Samples by class, in the order of `classes`, and by cluster."""
    n_samples: int
    n_matched: int
    """In their class's cluster, when clusters and classes are paired one to one at their best."""
    adjusted_rand: float
    """1 when the clusters are the classes, about 0 by chance."""


class Clustering(Schema):
    linkage: list[list[float]]
    """SciPy's matrix: the two branches that each merge joins, its height and its size."""
    leaves: list[str]
    """The sample of each leaf, by index: the order of `training_predictions`."""
    order: list[int]
    """The leaves as the dendrogram lists them."""
    clusters: list[int]
    """Of each leaf. They count from 1, along the dendrogram."""
    n_clusters: int
    cut_height: float
    cophenetic_correlation: float | None
    """Between the heights at which leaves join and their distances."""
    n_split_samples: int
    """Those whose replicates lie in more than one cluster."""
    agreement: ClusterAgreement | None
    """Where the label holds classes."""


class FeatureTest(Schema):
    """A figure is null where the design has none, or the feature's values cannot give it."""

    name: str
    n: int
    """The samples that took part."""
    statistic: float | None
    p_value: float | None
    q_value: float | None
    """Benjamini-Hochberg, over the features that have a p-value."""
    effect_size: float | None
    difference: float | None = None
    """Between the means of `higher` and `lower`; with two classes, the second minus the first."""
    fold_change: float | None = None
    """The same two as a ratio. After a logarithm, that of the geometric means before it."""
    auc: float | None = None
    """The chance that a sample of the one class exceeds a sample of the other."""
    higher: str | None = None
    """The class with the highest mean or, in a rank test, mean rank."""
    lower: str | None = None
    slope: float | None = None
    """Against a quantity."""


class Statistics(Schema):
    design: Literal["two_classes", "several_classes", "quantity"]
    is_paired: bool
    """Every sample holds several labels, and is compared with itself."""
    test: str
    statistic_name: str
    effect_name: str
    classes: list[str]
    """Those that are tested. Of two, the first is the reference."""
    n_samples: int
    n_tested: int
    false_discovery_rate: float
    n_discoveries: int
    """The features whose q is at most `false_discovery_rate`."""
    features: list[FeatureTest]
    """In the table's order."""
