"""The recipes and methods that a search tries by default. No label has a say in them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, get_args

import numpy as np

from aliquot.chemometrics.preprocessing.base import Family, Step
from aliquot.chemometrics.preprocessing.signals import Signals
from aliquot.chemometrics.schemas.dialog import Choice
from aliquot.chemometrics.schemas.request import Scaling, Task
from aliquot.chemometrics.schemas.search import Breadth, Search, SearchRecipe

NARROW, USUAL, WIDE = range(3)
BREADTHS = [
    Choice(name="narrow", label="Narrow", help="The few commonest recipes."),
    Choice(name="usual", label="Usual", help="About 30 recipes for spectra, up to 12 otherwise."),
    Choice(name="wide", label="Wide", help="About three times as many, and takes longer."),
]
FAMILIES: dict[Family, tuple[str, str]] = {
    "scatter": ("Scatter correction", "SNV, MSC and vector normalisation."),
    "derivatives": ("Derivatives", "Savitzky-Golay, with several windows."),
    "baselines": ("Baselines", "Detrending and baseline correction."),
    "ranges": ("Axis ranges", "Thirds of the axis; in a wide search also halves and fifths."),
    "transforms": ("Transforms", "The logarithm, and normalising each row."),
    "scalings": ("Scalings", "Autoscaling, Pareto scaling and centring."),
}
MOST_ROWS_FOR_KNN = 3000
"""Its time grows with the square of the rows."""
POINTS_PER_WINDOW = 3
FEWEST_IN_RANGE = 10
FEWEST_TO_NORMALISE = 5
COUNTS_FROM = 10
"""Where the usual value is larger, adding 1 lets zeros through a logarithm and changes little."""

Steps = list[dict[str, Any]]
SNV: Steps = [{"step": "snv"}]
MSC: Steps = [{"step": "msc"}]
DETREND: Steps = [{"step": "detrend"}]
ALS: Steps = [{"step": "baseline"}]
LENGTH: Steps = [{"step": "vector_norm"}]


@dataclass(frozen=True)
class Entry:
    breadth: int
    steps: Steps
    scaling: Scaling | None = None


def usual_methods(task: Task, is_spectral: bool, n_rows: int) -> list[str]:
    if task == "regression":
        return ["pls", "ridge"]
    return ["lda", "pls_da"] + ["knn"] * (not is_spectral and n_rows <= MOST_ROWS_FOR_KNN)


def families(is_spectral: bool) -> list[Choice]:
    return [
        Choice(name=name, label=label, help=help)
        for name, (label, help) in FAMILIES.items()
        if name == "scalings" or (name != "transforms") == is_spectral
    ]


def usual_recipes(
    search: Search, signals: Signals, done: Sequence[Step], scaling: Scaling, is_fixed: bool
) -> list[SearchRecipe]:
    """Most needed first. `signals` has been through the steps `done`, which none repeats.

    `scaling` is the request's; if it `is_fixed`, no other is tried.
    """
    is_spectral = signals.positions is not None

    varied = set(FAMILIES if search.vary is None else search.vary)
    if is_spectral:
        varied -= {step.family for step in done if step.family != "ranges"}
    if is_fixed:
        varied -= {"scalings"}
    entries = _for_spectra(signals) if is_spectral else _for_tables(signals)
    found: dict[str, SearchRecipe] = {}
    widest = get_args(Breadth).index(search.breadth)
    within = (entry for entry in entries if entry.breadth <= widest)
    for entry in sorted(within, key=lambda entry: entry.breadth):
        own = entry.scaling if entry.scaling and "scalings" in varied else scaling
        recipe = SearchRecipe.model_validate({"preprocessing": entry.steps, "scaling": own})
        kinds = {step.family if is_spectral else "transforms" for step in recipe.preprocessing}
        is_new = is_spectral or set(map(type, done)).isdisjoint(map(type, recipe.preprocessing))
        if is_new and kinds <= varied:
            found.setdefault(recipe.model_dump_json(), recipe)
    return list(found.values())


def _savgol(deriv: int, window: int) -> Steps:
    return [{"step": "savgol", "deriv": deriv, "window_length": window}]


def _ranges(signals: Signals, n_parts: int) -> list[Steps]:
    assert signals.positions is not None
    if len(signals.positions) < n_parts * FEWEST_IN_RANGE:
        return []
    parts = np.array_split(np.sort(signals.positions), n_parts)
    return [[{"step": "axis_range", "min": each[0], "max": each[-1]}] for each in parts]


def _for_spectra(signals: Signals) -> Iterator[Entry]:
    widest = len(signals.names) // POINTS_PER_WINDOW
    windows = [each for each in (7, 15, 31) if each <= widest]
    usual = 15 if 15 in windows else 7 if windows else 5
    first = _savgol(1, usual)
    for steps in ([], SNV, first, SNV + first, _savgol(2, usual), SNV + _savgol(2, usual)):
        yield Entry(NARROW, steps)
    for steps in (SNV + DETREND, DETREND, LENGTH, ALS, MSC, _savgol(0, usual)):
        yield Entry(USUAL, steps)
    for window, deriv, scatter in product(windows, (1, 2), ([], SNV)):
        yield Entry(USUAL, scatter + _savgol(deriv, window))
    for steps in ([], SNV, first, SNV + first):
        yield Entry(USUAL, steps, "autoscale")
    for steps, part in product(([], first), _ranges(signals, 3)):
        yield Entry(USUAL, steps + part)

    windows = [each for each in (5, 7, 11, 15, 21, 31, 51) if each <= widest]
    for window, deriv, scatter in product(windows, (1, 2), ([], SNV)):
        yield Entry(WIDE, scatter + _savgol(deriv, window))
    baselines = [[{"step": "baseline", "method": each}] for each in ("arpls", "polynomial")]
    for steps in (*baselines, ALS + LENGTH, ALS + SNV, first + SNV, first + LENGTH, MSC + first):
        yield Entry(WIDE, steps)
    for steps in ([{"step": "emsc"}], SNV + _savgol(0, usual)):
        yield Entry(WIDE, steps)
    for steps in ([], SNV, first, SNV + first):
        yield Entry(WIDE, steps, "pareto")
    parts = [part for n_parts in (2, 3, 5) for part in _ranges(signals, n_parts)]
    for steps, part in product(([], SNV, first, SNV + first), parts):
        yield Entry(WIDE, steps + part)


def _for_tables(signals: Signals) -> Iterator[Entry]:
    values = signals.values
    lowest, log = np.nanmin(values), list[Steps]()
    if lowest > 0:
        log = [[{"step": "log"}]]
    elif lowest == 0 and values[values > 0].size and np.median(values[values > 0]) > COUNTS_FROM:
        log = [[{"step": "log", "offset": 1}]]
    plain: list[Steps] = [[], *log]
    rows, more = list[Steps](), list[Steps]()
    if len(signals.names) >= FEWEST_TO_NORMALISE:
        rows, more = [LENGTH], [SNV, *(each + SNV for each in log)]
        if lowest >= 0:
            total, quotient = ([{"step": "normalize", "method": each}] for each in ("sum", "pqn"))
            rows.insert(0, total)
            more += [quotient, *(quotient + each for each in log)]
            more += [total + each for each in log if lowest > 0]
    for steps in plain:
        yield Entry(NARROW, steps, "autoscale")
        yield Entry(NARROW, steps, "center")
    for steps, scaling in product(plain + rows + more, ("autoscale", "pareto", "center")):
        yield Entry(WIDE if steps in more else USUAL, steps, scaling)  # type: ignore[arg-type]
