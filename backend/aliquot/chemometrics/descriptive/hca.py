"""Hierarchical cluster analysis: SciPy's tree of the rows, and a cut through it."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy.cluster import hierarchy
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import pdist
from sklearn.metrics import adjusted_rand_score

from aliquot.chemometrics.arrays import Floats, Indices, finite_or_none, varies_within
from aliquot.chemometrics.data.dataset import Dataset
from aliquot.chemometrics.descriptive.base import DescriptiveMethod
from aliquot.chemometrics.descriptive.units import Units
from aliquot.chemometrics.methods.base import Grids, Parameter, Shape
from aliquot.chemometrics.preprocessing.scaling import SCALINGS
from aliquot.chemometrics.schemas.descriptive import ClusterAgreement, Clustering
from aliquot.chemometrics.schemas.result import AnalysisResult, UnsupervisedResult
from aliquot.chemometrics.validation.study import Study
from aliquot.errors import InputError
from aliquot.phrases import count, name_rows, percent
from aliquot.tables.table import Table

MOST_LEAVES, MOST_CLUSTERS = 2_000, 500
MOST_AUTOMATIC_CLUSTERS = 10
LINKAGES = {
    "ward": "Ward's linkage",
    "average": "average linkage",
    "complete": "complete linkage",
    "single": "single linkage",
    "weighted": "weighted average linkage",
}
DISTANCES = {
    "euclidean": "Euclidean",
    "cityblock": "Manhattan",
    "correlation": "correlation",
    "cosine": "cosine",
    "chebyshev": "Chebyshev",
}


def scaled_rows(study: Study) -> Floats:
    values, scaler = study.material.processed.values, SCALINGS[study.scaling].reference
    return np.asarray(scaler().fit_transform(values)) if scaler else values


def cut_tree(tree: Floats, n_clusters: int | str) -> Indices:
    """Each leaf's cluster, numbered along the dendrogram. Tied heights can give fewer."""
    if n_clusters == "gap":
        n_clusters = int(np.diff(tree[::-1, 2][:MOST_AUTOMATIC_CLUSTERS]).argmin()) + 2
    flat = hierarchy.fcluster(tree, n_clusters, "maxclust")
    along = pd.unique(flat[hierarchy.leaves_list(tree)])
    return np.asarray(np.argsort(along)[flat - 1] + 1)


def cluster_rows(
    X: pd.DataFrame, y: None, samples: object, linkage: str, metric: str, n_clusters: int | str
) -> pd.DataFrame:
    tree = hierarchy.linkage(X.to_numpy(), linkage, metric)
    places = np.argsort(hierarchy.leaves_list(tree)) + 1
    return pd.DataFrame({"Cluster": cut_tree(tree, n_clusters), "Place in the tree": places})


def _agreement(data: Dataset, clusters: Indices) -> ClusterAgreement | None:
    labelled = data.y >= 0
    if data.classes is None or len(data.classes) < 2:
        return None
    units, clusters = Units.of(data.twins[labelled], data.y[labelled]), clusters - 1
    verdicts = [np.bincount(clusters[labelled][rows]).argmax() for rows in units.members]
    counts = np.zeros((len(data.classes), clusters.max() + 1), dtype=int)
    np.add.at(counts, (units.y, verdicts), 1)
    return ClusterAgreement(
        counts=counts.tolist(),
        n_samples=len(units),
        n_matched=counts[linear_sum_assignment(counts, maximize=True)].sum(),
        adjusted_rand=adjusted_rand_score(units.y, verdicts),
    )


def _findings(study: Study, found: Clustering) -> dict[str, str]:
    data, label = study.data, study.request.label_column
    headline = count(found.n_clusters, "cluster")
    leaves = count(len(data), "row" if len(data) > data.n_samples else "sample")
    summary = f"Cut into {headline}, the tree of {leaves} "
    if agreement := found.agreement:
        share = percent(agreement.n_matched / agreement.n_samples)
        headline += f", {share} match “{label}”"
        summary += (
            f"puts {agreement.n_matched:,} of {count(agreement.n_samples, 'sample')} ({share}) in "
            f"the cluster of their “{label}”. The adjusted Rand index is "
            f"{agreement.adjusted_rand:z.2f}: 1 when clusters and classes agree, 0 by chance. "
            "The label had no part in making the tree, and this is no estimate of accuracy."
        )
    else:
        sizes = np.bincount(found.clusters)[1:]
        summary += (
            f"has {sizes.max():,} in its largest cluster and {sizes.min():,} in its smallest."
        )
    if agreement and agreement.n_samples > data.n_samples:
        summary += f" A sample counts once for each “{label}” that it holds."
    if len(data) > data.n_samples:
        summary += (
            f" The replicates of {data.n_samples - found.n_split_samples:,} of the "
            f"{data.n_samples:,} samples stay in one cluster."
        )
    return {"headline": headline, "summary": summary}


class Hca(DescriptiveMethod):
    name = "hca"
    label = "HCA"
    help = "Hierarchical clustering: a tree of the samples that does not use the label."
    recomputed_table = "clusters"
    parameters = (
        Parameter(
            name="linkage",
            label="Linkage",
            help="How far apart two clusters are. Ward's keeps them compact.",
            kind="choice",
            choices=list(LINKAGES),
        ),
        Parameter(
            name="metric",
            label="Distance",
            help="How far apart two rows are. Correlation and cosine compare only the pattern.",
            kind="choice",
            choices=list(DISTANCES),
            default="euclidean",
        ),
        Parameter(
            name="n_clusters",
            label="Clusters",
            help="Where to cut the tree. By default into as many clusters as there are "
            "classes; “gap” cuts where the branches are longest.",
            kind="integer",
            choices=["gap"],
            minimum=2,
            maximum=MOST_CLUSTERS,
        ),
    )

    def default_grids(self, shape: Shape, given: Grids) -> Grids:
        is_euclidean = given.get("metric", ["euclidean"]) == ["euclidean"]
        follows_label = 2 <= shape.n_classes <= min(shape.n_rows - 1, MOST_CLUSTERS)
        return {
            "linkage": ["ward" if is_euclidean else "average"],
            "metric": ["euclidean"],
            "n_clusters": [shape.n_classes if follows_label else "gap"],
        }

    def check(self, table: Table, study: Study) -> None:
        data, params = study.data, study.request.params
        if len(data) > MOST_LEAVES:
            averaging = "Average the replicates, or s" if data.n_samples <= MOST_LEAVES else "S"
            raise InputError(
                f"A tree can have at most {MOST_LEAVES:,} leaves, not {len(data):,}. "
                f"{averaging}elect fewer rows. PCA has no such limit.",
                "rows",
            )
        if params["linkage"] == "ward" and params["metric"] != "euclidean":
            raise InputError(
                "Ward's linkage needs the Euclidean distance. For another, choose average.",
                "params.linkage",
            )
        if isinstance(wanted := params["n_clusters"], int) and wanted >= len(data):
            raise InputError(
                f"{len(data):,} leaves can be cut into at most {len(data) - 1:,} clusters.",
                "params.n_clusters",
            )
        if params["metric"] == "correlation" and study.material.n_features < 3:
            raise InputError("The correlation distance needs at least 3 features.", "params.metric")

    def seconds(self, study: Study) -> float:
        return super().seconds(study) + len(study.data) ** 2 * (
            1e-7 + 3e-10 * study.shape.n_features
        )

    def describe(self, table: Table, study: Study, common: dict[str, Any]) -> AnalysisResult:
        data, params, X = study.data, common["model"].params, scaled_rows(study)
        distances = pdist(X, params["metric"])
        if np.isnan(distances).any():
            flat = np.flatnonzero(np.ptp(X, axis=1) == 0)
            raise InputError(
                f"There is no {params['metric']} distance from {name_rows(data.first_rows[flat])}: "
                "after scaling, all features have one value there. Choose another distance.",
                "params.metric",
            )
        tree = hierarchy.linkage(distances, params["linkage"])
        clusters = cut_tree(tree, params["n_clusters"])
        n_clusters = int(clusters.max())
        with np.errstate(all="ignore"):
            faithfulness = hierarchy.cophenet(tree, distances)[0]
        found = Clustering(
            linkage=tree.tolist(),
            leaves=[data.sample_names[code] for code in data.samples],
            order=hierarchy.leaves_list(tree).tolist(),
            clusters=clusters.tolist(),
            n_clusters=n_clusters,
            cut_height=tree[::-1, 2][max(n_clusters - 2, 0) : n_clusters].mean(),
            cophenetic_correlation=finite_or_none(faithfulness),
            n_split_samples=len(varies_within(clusters, data.samples)),
            agreement=_agreement(data, clusters),
        )
        return UnsupervisedResult(**common, **_findings(study, found), clustering=found)

    def paragraph(self, study: Study, result: AnalysisResult) -> Iterator[str]:
        assert result.kind == "unsupervised"
        assert result.clustering
        params, found = result.model.params, result.clustering
        yield (
            f"The rows were clustered hierarchically (HCA) by {LINKAGES[str(params['linkage'])]} "
            f"on {DISTANCES[str(params['metric'])]} distances, without regard to any label."
        )
        where = ", at the widest gap between its top merges" * (params["n_clusters"] == "gap")
        yield f"The tree was cut into {count(found.n_clusters, 'cluster')}{where}."
        if found.agreement:
            once = ", counting each sample once, in the cluster of most of its replicates"
            yield (
                f"Clusters were compared with “{result.request.label_column}” by the adjusted "
                f"Rand index{once * (result.n_rows > result.n_samples)}."
            )

    def reference(self, table: Table, study: Study) -> partial[pd.DataFrame]:
        settings: dict[str, Any] = study.candidates[0].settings
        return partial(cluster_rows, **settings)
