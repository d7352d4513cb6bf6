"""Tables and requests for tests of the numerical core."""

from string import ascii_lowercase, ascii_uppercase

import numpy as np
import pandas as pd

from aliquot.chemometrics.analysis import analyse_and_save
from aliquot.chemometrics.planning.check import check_request
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.tables.table import Annotation, Axis, Table


def annotation(values):
    values = np.asarray(values)
    numbers = values.astype(float) if values.dtype.kind in "if" else None
    return Annotation([str(value) for value in values.tolist()], numbers)


def make_table(X, *, names=None, spectral=False, axis=None, **columns):
    X = np.asarray(X, dtype=float)
    axis = 1000 + 2 * np.arange(X.shape[1]) if spectral else axis
    names = list(names) if names is not None else [f"f{index}" for index in range(X.shape[1])]
    return Table(
        column_names=[*columns, *names],
        feature_names=names,
        features=X,
        annotations={name: annotation(values) for name, values in columns.items()},
        sample_column="sample_name" if "sample_name" in columns else None,
        axis=None if axis is None else Axis(np.asarray(axis, dtype=float), "Wavelength", "nm"),
    )


def from_frame(frame: pd.DataFrame, metadata, **options):
    features = frame.drop(columns=metadata)
    columns = {name: frame[name].tolist() for name in metadata}
    return make_table(features.to_numpy(), names=features.columns, **columns, **options)


def simulate(seed=0, sizes=(6, 5, 4), replicates=(2, 4), n_features=6, signal=1.5):
    """Unbalanced classes with unequal replicates, as (X, columns). `amount` is a quantity."""
    rng = np.random.default_rng(seed)
    classes = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    amounts = rng.normal(size=len(classes))
    centres = rng.normal(size=(len(classes), n_features))
    centres += signal * rng.normal(size=(len(sizes), n_features))[classes]
    centres += signal * np.outer(amounts, rng.normal(size=n_features))
    counts = rng.integers(replicates[0], replicates[1] + 1, len(classes))
    sample = np.repeat(np.arange(len(classes)), counts)
    X = centres[sample] + 0.4 * rng.normal(size=(len(sample), n_features))
    X = X * rng.uniform(0.3, 3, n_features) + rng.uniform(20, 30, n_features)
    return X, {
        "sample_name": np.array([f"s{index:03}" for index in sample]),
        "kind": np.array(list(ascii_uppercase + ascii_lowercase))[classes[sample]],
        "amount": 50 + 10 * amounts[sample],
    }


def simulated_table(spectral=False, **options):
    X, columns = simulate(**options)
    return make_table(X, spectral=spectral, **columns)


def check(table, method="lda", label_column="kind", **fields):
    return check_request(table, AnalysisRequest(method=method, label_column=label_column, **fields))


def run_and_save(table, method="lda", label_column="kind", **fields):
    checked = check(table, method, label_column, **fields)
    assert not checked.errors, checked.errors
    return analyse_and_save(table, checked.request)


def run(table, method="lda", label_column="kind", **fields):
    return run_and_save(table, method, label_column, **fields)[0]


def refusal(table, method="lda", label_column="kind", **fields):
    """The field and message of the first error."""
    error = check(table, method, label_column, **fields).errors[0]
    return error.field, error.message


def predicted(result):
    return np.array([each.predicted for each in result.cv.predictions])


def codes(items):
    return {item.code for item in items}
