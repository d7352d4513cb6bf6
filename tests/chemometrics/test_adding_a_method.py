"""The architecture page's example, as it is written."""

from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from aliquot.chemometrics.methods.registry import METHODS
from tests.system.test_documented_commands import blocks

from .builders import make_table, predicted, run, simulate


def test_the_documented_method_runs_once_registered(monkeypatch):
    example = {}
    exec("".join(blocks("docs/architecture.md", "python")), example)
    monkeypatch.setitem(METHODS, "naive_bayes", example["NAIVE_BAYES"])
    X, columns = simulate()
    result = run(make_table(X, **columns), "naive_bayes", n_permutations=3)

    model = make_pipeline(StandardScaler(), GaussianNB())
    folds = {"cv": LeaveOneGroupOut(), "groups": columns["sample_name"]}
    assert (predicted(result) == cross_val_predict(model, X, columns["kind"], **folds)).all()
