"""The default forest and boosting against scikit-learn's loop, on one thread.

python -m benchmarks.forest [FILE LABEL_COLUMN]
"""

import sys
from time import process_time

import numpy as np
import pandas as pd
from sklearn.ensemble import GradientBoostingRegressor, RandomForestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from aliquot.chemometrics.analysis import analyse
from aliquot.chemometrics.planning.resolution import find_study
from tests.chemometrics.builders import check, from_frame, make_table, simulate

SHAPES = [(30, 6, 14), (60, 2, 570), (90, 4, 48)]
"""Samples, replicates and features."""
TIMED_FOLDS = 5
SEEDS = range(3)


def peer(method, X):
    if method == "random_forest":
        return RandomForestClassifier(random_state=0)
    return GradientBoostingRegressor(max_features="sqrt" if X.shape[1] > len(X) else None)


def compare(table, method, label):
    """Seconds for the whole analysis, and for the plain loop's folds and final model."""
    times = []
    for seed in SEEDS:
        request = check(table, method, label, random_state=seed).request
        start = process_time()
        analyse(table, request)
        times.append(process_time() - start)
    study = find_study(table, request)
    X, y, folds = study.data.X, study.data.y, study.splits[:TIMED_FOLDS]
    start = process_time()
    for fold in folds:
        model = make_pipeline(StandardScaler(), peer(method, X))
        model.fit(X[fold.train], y[fold.train]).predict(X[fold.test])
    loop = (process_time() - start) / len(folds) * (len(study.splits) + 1)
    ours = np.median(times)
    size = f"{method} | {len(X)} x {X.shape[1]} | {len(study.splits)}"
    return f"| {size} | {ours:.3f} | {loop:.1f} | {loop / ours:.0f}x |"


def tables():
    if sys.argv[1:]:
        frame, label = pd.read_csv(sys.argv[1]), sys.argv[2]
        method = "gradient_boosting" if frame[label].dtype.kind == "f" else "random_forest"
        yield from_frame(frame, list({label, *frame.select_dtypes(exclude="float")})), method, label
        return
    for n_samples, replicates, n_features in SHAPES:
        X, columns = simulate(0, [n_samples // 3] * 3, (replicates, replicates), n_features, 0.5)
        yield make_table(X, **columns), "random_forest", "kind"
        yield make_table(X, **columns), "gradient_boosting", "amount"


def main():
    print("| Method | Rows x features | Folds | Aliquot (s) | scikit-learn (s) | Ratio |")
    print("|---|---|--:|--:|--:|--:|")
    with threadpool_limits(1):
        for case in tables():
            print(compare(*case), flush=True)


if __name__ == "__main__":
    main()
