"""The tree is SciPy's, and its cut is judged by sample."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.cluster import hierarchy
from scipy.stats import zscore
from sklearn.metrics import adjusted_rand_score

from aliquot.errors import InputError

from .builders import make_table, refusal, run, simulate


@pytest.mark.parametrize(
    ("params", "linkage"),
    [
        ({}, "ward"),
        ({"metric": "cosine"}, "average"),
        ({"linkage": "single", "metric": "cityblock"}, "single"),
    ],
)
def test_the_tree_and_its_cut_are_scipys(params, linkage):
    X, columns = simulate()
    ours = run(make_table(X, **columns), "hca", params=params).clustering
    tree = hierarchy.linkage(zscore(X), linkage, params.get("metric", "euclidean"))
    assert_allclose(ours.linkage, tree)
    assert ours.leaves == columns["sample_name"].tolist()
    assert ours.order == hierarchy.dendrogram(tree, no_plot=True)["leaves"]
    assert (
        adjusted_rand_score(ours.clusters, hierarchy.fcluster(tree, ours.cut_height, "distance"))
        == 1
    )
    along = np.array(ours.clusters)[ours.order]
    assert (along[0], along[-1], set(np.diff(along))) == (1, 3, {0, 1})


def test_a_sample_counts_once_where_most_of_its_replicates_lie():
    values = [0, 0.1, 0.2, 0.3, 9.1, 1, 1.1, 9, 9.2, 9.3, 0.5]
    table = make_table(np.c_[values], sample_name=[*"aaaaabbcccd"], kind=[*"xxxxxxxyyyy"])
    result = run(table, "hca")
    agreement = result.clustering.agreement
    assert sorted(zip(*agreement.counts, strict=True)) == [(0, 1), (2, 1)]
    assert agreement.adjusted_rand == adjusted_rand_score([0, 0, 1, 1], [0, 0, 1, 0])
    assert "3 of 4 samples (75%)" in result.summary
    assert result.clustering.n_split_samples == 1


def test_without_classes_the_cut_is_at_the_widest_gap():
    X = np.random.default_rng(0).normal(size=(20, 4)) + 30 * np.eye(4).repeat(5, axis=0)
    found = run(make_table(X), "hca", None).clustering
    assert (np.bincount(found.clusters).tolist(), found.agreement) == ([0, 5, 5, 5, 5], None)


def test_what_has_no_tree_is_refused():
    X = np.random.default_rng(0).normal(size=(2_001, 3))
    assert "at most 2,000 leaves" in refusal(make_table(X), "hca", None)[1]
    few = make_table(np.vstack([X[:5], [1, 1, 1]]))
    ward = {"linkage": "ward", "metric": "cosine"}
    assert refusal(few, "hca", None, params=ward)[0] == "params.linkage"
    assert refusal(few, "hca", None, params={"n_clusters": 6})[0] == "params.n_clusters"
    with pytest.raises(InputError, match="row 6"):
        run(few, "hca", None, params={"metric": "correlation"}, scaling="none")
