"""Results come in kinds, and an unsupervised method speaks for itself."""

import json

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from sklearn.cluster import AgglomerativeClustering

from aliquot.chemometrics.methods.base import Cost, Method, Model
from aliquot.chemometrics.methods.registry import METHODS
from aliquot.chemometrics.schemas.result import Findings
from aliquot.chemometrics.schemas.upgrades import load_result
from aliquot.reports.report import write_report
from tests.reports.builders import publish

from .builders import refusal, run, simulated_table


class Tree(Model):
    def predict(self, queries):
        raise NotImplementedError

    def findings(self, data):
        height = linkage(data.X, "ward")[-1, 2]
        return Findings(headline=f"{len(data)} leaves", summary=f"They join at {height:.1f}.")


class Clustering(Method):
    name, label, help, task, parameters = "clusters", "Clustering", "A tree.", "exploration", ()

    def default_grids(self, shape, given):
        return {}

    def fit(self, stack, labels, path, seed):
        return Tree()

    def reference(self, params, seed, scaling):
        return AgglomerativeClustering()

    def cost(self, shape, path):
        return Cost(1e-3, 0)


@pytest.mark.parametrize(("method", "kind"), [("lda", "validated"), ("pca", "unsupervised")])
def test_each_kind_loads_as_itself_with_the_documented_fields(method, kind):
    result = run(simulated_table(), method)
    stored = result.model_dump_json().encode()
    documented = {"summary", "cv", "training", "permutation", "notices", "request", "provenance"}
    assert (result.kind, load_result(stored)) == (kind, result)
    assert documented <= json.loads(stored).keys()


def test_a_clustering_method_gives_its_own_answer(monkeypatch):
    monkeypatch.setitem(METHODS, "clusters", Clustering())
    table = simulated_table()
    publication = publish(table, "clusters", None)
    result, height = publication.result, np.max(linkage(table.features, "ward")[:, 2])

    assert (result.kind, result.headline) == ("unsupervised", f"{table.n_rows} leaves")
    assert (result.summary, result.explained_variance) == (f"They join at {height:.1f}.", None)
    assert result.summary in write_report(publication)
    assert refusal(table, "clusters", n_permutations=9)[1].startswith("Clustering predicts nothing")
