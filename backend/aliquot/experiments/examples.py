"""Data to try the product on. Each is written as files, and imported like any others."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from fastapi import HTTPException

from aliquot.experiments import example_photos, example_plates
from aliquot.experiments.schemas import Example
from aliquot.tables.formats.source import Source
from aliquot.tables.options import ImportOptions

if TYPE_CHECKING:
    import pandas as pd

# The libraries that hold the data are imported on use, since they are slow to import.


def _sensor_array() -> "pd.DataFrame":
    """Colour changes: a class pattern, plus each sample's own, a drift by day, and noise."""
    import pandas as pd

    rng = np.random.default_rng(7)
    classes, n_samples, n_replicates, n_dyes = ["Apple", "Grape", "Orange", "Pear"], 8, 6, 8
    features = [f"dye{dye + 1}_{channel}" for dye in range(n_dyes) for channel in "RGB"]
    responsive = rng.random(len(features)) < 0.6
    common = rng.normal(0, 15, len(features))
    drift = rng.normal(0, 0.8, (n_replicates, len(features)))
    rows = []
    for juice in classes:
        pattern = common + responsive * rng.normal(0, 4.2, len(features))
        for sample in range(n_samples):
            own = (pattern + rng.normal(0, 2.4, len(features))) * rng.normal(1, 0.06)
            for replicate in range(n_replicates):
                values = own + drift[replicate] + rng.normal(0, 1.8, len(features))
                rows.append([f"{juice} {sample + 1:02}", juice, replicate + 1, *values.round(2)])
    return pd.DataFrame(rows, columns=["sample_name", "juice", "replicate", *features])


def _wine() -> "pd.DataFrame":
    from sklearn.datasets import load_wine

    wine = load_wine(as_frame=True)
    table: pd.DataFrame = wine.data
    table.insert(0, "cultivar", [f"Cultivar {code + 1}" for code in wine.target])
    return table


def _coffee() -> "pd.DataFrame":
    from chemotools.datasets import load_coffee

    spectra, labels = load_coffee()
    table: pd.DataFrame = labels.set_axis(["origin"], axis=1).join(spectra)
    return table


def _fermentation() -> "pd.DataFrame":
    from chemotools.datasets import load_fermentation_train

    spectra, reference = load_fermentation_train()
    table: pd.DataFrame = reference.join(spectra.rename(columns=lambda n: f"{float(n):g} cm-1"))
    return table


Upload = tuple[list[Source], ImportOptions]

_EXAMPLES: list[tuple[Example, Callable[[], "pd.DataFrame | Upload"]]] = [
    (
        Example(
            key="sensor-array",
            name="Colorimetric array (simulated)",
            description="32 juices of four kinds on eight dyes, with six replicates of each.",
            credit="Simulated by Aliquot. These are not measurements.",
            simulated=True,
            suggested_label="juice",
        ),
        _sensor_array,
    ),
    (
        Example(
            key="raw-plates",
            name="Raw plates (simulated)",
            description="24 plates of four sugars on seven receptors, with blanks and a plate map.",
            credit="Simulated by Aliquot. These are not measurements.",
            simulated=True,
            suggested_label="sugar",
        ),
        lambda: (example_plates.files(), example_plates.OPTIONS),
    ),
    (
        Example(
            key="photographs",
            name="Photographs of a dye array (simulated)",
            description="24 samples of three amines on twelve dyes, before and after exposure.",
            credit="Simulated by Aliquot. These are drawings, not photographs.",
            simulated=True,
            suggested_label="amine",
        ),
        lambda: (example_photos.files(), example_photos.OPTIONS),
    ),
    (
        Example(
            key="wine",
            name="Wine composition",
            description="178 Italian wines of three cultivars, with 13 chemical measurements.",
            credit="M. Forina et al., PARVUS; UCI Machine Learning Repository, via scikit-learn.",
            simulated=False,
            suggested_label="cultivar",
        ),
        _wine,
    ),
    (
        Example(
            key="coffee",
            name="Coffee infrared spectra",
            description="60 ATR-FTIR spectra of coffee from three countries.",
            credit="The coffee data set of chemotools (MIT licence).",
            simulated=False,
            suggested_label="origin",
        ),
        _coffee,
    ),
    (
        Example(
            key="fermentation",
            name="Fermentation infrared spectra",
            description="21 spectra of prepared mixtures, with glucose measured by HPLC.",
            credit="P. Cabaneros Lopez et al., Transforming data into information: a parallel "
            "hybrid model for real-time state estimation in lignocellulose ethanol "
            "fermentations; via chemotools (MIT licence).",
            simulated=False,
            suggested_label="glucose",
        ),
        _fermentation,
    ),
]


def catalog() -> list[Example]:
    return [example for example, _ in _EXAMPLES]


def load(key: str) -> tuple[Example, list[Source], ImportOptions]:
    for example, make in _EXAMPLES:
        if example.key == key:
            if isinstance(made := make(), tuple):
                return example, *made
            source = Source(f"{key}.csv", made.to_csv(index=False).encode())
            return example, [source], ImportOptions()
    raise HTTPException(404, "There is no such example.")
