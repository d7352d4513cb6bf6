"""CPU seconds for statistics, clustering, QC and curves on simulated tables, up to the JSON.

Run from the repository's root: python -m benchmarks.descriptive
"""

import time

import numpy as np
from threadpoolctl import threadpool_limits

from aliquot.chemometrics.analysis import analyse
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.tables.table import Table
from tests.chemometrics.builders import make_table

ROWS = np.arange(200)
DESIGNS = {
    "Two classes": (ROWS, "kind", ROWS % 2, 0),
    "Two classes, a fifth missing": (ROWS, "kind", ROWS % 2, 0.2),
    "Two classes of 8 samples, in replicate": (ROWS % 16, "kind", ROWS % 2, 0),
    "Five classes": (ROWS, "kind", ROWS % 5, 0),
    "Two classes, paired": (ROWS // 2, "kind", ROWS % 2, 0),
    "Four classes, paired": (ROWS // 4, "kind", ROWS % 4, 0),
    "A quantity": (ROWS, "dose", ROWS / 7, 0),
}


def seconds(table: Table, **fields: object) -> str:
    start = time.process_time()
    analyse(table, AnalysisRequest.model_validate(fields)).model_dump_json()
    return f"{time.process_time() - start:.2f}"


def main() -> None:
    random = np.random.default_rng(0)
    print("| 200 x 20,000 | `welch` | `rank` |\n|---|--:|--:|")
    for name, (samples, label, values, missing) in DESIGNS.items():
        X = random.lognormal(size=(len(ROWS), 20_000))
        X[random.random(X.shape) < missing] = np.nan
        columns = {"sample_name": [f"s{each}" for each in samples], label: values}
        request = {"method": "feature_statistics", "label_column": label}
        times = (
            seconds(make_table(X, **columns), **request, params={"test": test})
            for test in ("welch", "rank")
        )
        print(f"| {name} | {' | '.join(times)} |")
    for shape in (200, 20_000), (2_000, 500):
        print(f"HCA, {shape}:", seconds(make_table(random.normal(size=shape)), method="hca"))
    kinds = np.where(ROWS % 5, np.where(ROWS % 2, "A", "B"), "QC")
    X = random.lognormal(0, 0.2, (len(ROWS), 20_000))
    table = make_table(X, kind=kinds, order=ROWS, batch=ROWS // 100)
    request = {"method": "feature_statistics", "label_column": "kind"}
    asked = {"correct_drift": True, "max_rsd": 0.3}
    print("With quality control:", seconds(table, **request, quality_control=asked))
    table = make_table(X + ROWS[:, None] // 10, concentration=ROWS // 10)
    print("Curve:", seconds(table, method="calibration_curve", label_column="concentration"))


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
