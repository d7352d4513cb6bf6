"""CPU seconds of stepwise and interval selection, OPLS-DA and QDA, on simulated tables.

    python -m benchmarks.sensors

Each row is a whole analysis on one thread that leaves one of 60 samples out.
"""

from time import process_time

from threadpoolctl import threadpool_limits

from tests.chemometrics.builders import run, simulated_table

ARRAY = {"sizes": (20,) * 3, "replicates": (6, 6), "n_features": 48}
SPECTRA = {"sizes": (20,) * 3, "replicates": (2, 2), "n_features": 570, "spectral": True}
PERMUTED = {"n_permutations": 999}


def selecting(method, k=None):
    return {"feature_selection": {"method": method, "k": k}}


ROWS = [
    ("Stepwise LDA, 5 features, 999 permutations", ARRAY, selecting("stepwise", 5) | PERMUTED),
    ("Stepwise LDA, 10 features, 999 permutations", ARRAY, selecting("stepwise", 10) | PERMUTED),
    ("Stepwise LDA, number tuned", ARRAY, selecting("stepwise")),
    ("Stepwise LDA, number tuned, 999 permutations", ARRAY, selecting("stepwise") | PERMUTED),
    (
        "Stepwise LDA, number tuned up to 10, 999 permutations",
        ARRAY,
        selecting("stepwise", [1, 2, 3, 5, 7, 10]) | PERMUTED,
    ),
    ("LDA, stepwise feature curve", ARRAY, {"feature_curve": {}}),
    (
        "PLS, intervals and components tuned",
        SPECTRA,
        {"method": "pls", "label_column": "amount"} | selecting("intervals"),
    ),
    ("QDA, tuned", ARRAY, {"method": "qda"}),
    (
        "OPLS-DA, 2 orthogonal components, 999 permutations",
        ARRAY,
        {"method": "opls_da", "params": {"n_orthogonal": 2}} | PERMUTED,
    ),
]


def main():
    print("| Work | Rows x features | CPU (s) |\n|---|---|--:|")
    with threadpool_limits(1):
        for work, shape, fields in ROWS:
            table, start = simulated_table(signal=0.25, **shape), process_time()
            run(table, **fields)
            size = " x ".join(map(str, table.features.shape))
            print(f"| {work} | {size} | {process_time() - start:.2g} |", flush=True)


if __name__ == "__main__":
    main()
