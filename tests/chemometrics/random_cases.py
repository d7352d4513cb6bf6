"""Seeded small and degenerate tables, each with a request drawn over every field."""

import numpy as np

from aliquot.chemometrics.planning.catalog import catalog
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.chemometrics.selection.registry import SELECTORS

from .builders import make_table

NUMBERS = [0, 1e-9, 0.01, 0.5, 1, 2, 3, 7, 40]


class Dice:
    def __init__(self, seed):
        self.rng = np.random.default_rng(seed)

    def pick(self, *options):
        return options[self.rng.integers(len(options))]

    def chance(self, share):
        return self.rng.random() < share

    def some(self, options):
        return [each for each in options if self.chance(0.8)]


def _features(dice, sample, kind):
    rng, width = dice.rng, dice.pick(1, 2, 3, 5, 8, 14, 40, 200)
    X = rng.normal(size=(sample.max() + 1, width))[sample] + dice.pick(0, 2) * kind[:, None]
    X += dice.pick(0, 0.3, 0.3, 0.3) * rng.normal(size=X.shape)
    X = dice.pick(X, X + 20, X + 20, np.exp(X), np.round(X), (X > 1) * 1.0)
    for column in rng.integers(width, size=dice.pick(0, 0, 1, 3)):
        lone = sample == sample[0]
        X[:, column] = dice.pick(3, X[:, 0], np.nan, lone, np.where(lone, 5, np.nan), kind)
    if dice.chance(0.15):
        X[rng.random(X.shape) < dice.pick(0.05, 0.6)] = np.nan
    if dice.chance(0.15):
        X[len(X) // 2 :] = X[dice.pick(0, slice(len(X) - len(X) // 2))]
    if dice.chance(0.1):
        X[rng.integers(len(X)), rng.integers(width)] = dice.pick(1e9, -1e25, 9.9e37)
    return _rescale(dice, X)


def _rescale(dice, values):
    if dice.chance(0.8):
        return values
    return values * dice.pick(1e-200, 1e-60, 1e-25, 1e-9, 1e9, 1e25, 1e200) + dice.pick(0, 0, 1e6)


def random_table(dice):
    rng, n_samples = dice.rng, dice.pick(2, 3, 4, 5, 6, 8, 12, 12, 20, 30)
    replicates = rng.integers(*dice.pick((1, 2), (2, 3), (1, 5)), size=n_samples)
    sample = np.repeat(np.arange(n_samples), replicates)
    n_rows, n_classes = len(sample), dice.pick(1, 2, 2, 2, 3, 3, 5)
    by_sample = rng.integers(n_classes, size=n_samples)[sample]
    kind = dice.pick(*[by_sample, sample % n_classes] * 3, sample, np.arange(n_rows) % n_classes)
    amounts = rng.normal(size=n_samples)[sample]
    columns = {
        "kind": [f"c{code}" if dice.chance(0.98) else "" for code in kind],
        "amount": _rescale(dice, dice.pick(amounts, amounts, sample == 0, kind) * 1.0),
        "plate": dice.pick(sample // 2, sample % 3, np.arange(n_rows) % 3, kind),
        "day": dice.pick(sample, sample // 3, rng.integers(9, size=n_rows)),
    }
    columns |= {"sample_name": sample} if dice.chance(0.75) else {}
    return make_table(_features(dice, sample, kind), spectral=dice.chance(0.3), **columns)


def _value(dice, setting):
    low, high = setting.minimum, setting.maximum
    numbers = [] if low is None else [each for each in NUMBERS if low <= each <= high]
    whole = [each for each in numbers if isinstance(each, int) or setting.kind != "integer"]
    return dice.pick(*whole, *setting.choices) if whole or setting.choices else setting.default


def _params(dice, method):
    params = {
        each.name: [_value(dice, each) for _ in range(dice.pick(1, 1, 1 + 2 * each.tunable))]
        for each in method.settings
        if dice.chance(0.3)
    }
    has_trees = any(each.name == "n_estimators" for each in method.settings)
    return params | ({"n_estimators": 2} if has_trees else {})


def _step(dice):
    step = dice.pick(*catalog().steps)
    given = {each.name: _value(dice, each) for each in step.settings if dice.chance(0.6)}
    particular = {"axis_range": {"max": 1010}, "log": {"offset": dice.pick(0, 50)}}
    return {"step": step.name} | given | particular.get(step.name, {})


def random_request(dice, table):
    method = dice.pick(*catalog().methods)
    width = len(table.feature_names)
    label = {"regression": "amount", "either": ("amount", "kind")[width % 2]}.get(
        method.task, "kind"
    )
    # On a wide table, only those that are quick.
    quick = [name for name, each in SELECTORS.items() if each.seconds(50, width, 0, 2, 20) < 8e-3]
    selection = {
        "method": dice.pick(*quick),
        "k": dice.pick(None, 1, 2, [1, 3, 500]),
        "scope": dice.pick("inside_folds", "inside_folds", "all_rows"),
    }
    holdouts = {"fraction": dice.pick(0.2, 0.5, 0.9)}, {"column": "plate", "values": ["0"]}
    walk = {"order_column": "day", "window": dice.pick(None, 1, 3), "gap": dice.pick(0, 0, 1)}
    options = [
        (0.1, {"label_column": dice.pick("sample_name", "plate", "f0", None)}),
        (0.1, {"rows": dice.some(range(table.n_rows))}),
        (0.1, {"exclusions": [{"row": 1}]}),
        (0.1, {"features": dice.some(table.feature_names)}),
        (0.15, {"average_replicates": True}),
        (0.3, {"preprocessing": [_step(dice) for _ in range(dice.pick(1, 1, 2, 3))]}),
        (0.4, {"scaling": dice.pick(*catalog().scalings).name}),
        (0.25, {"feature_selection": selection}),
        (0.5, {"cv_method": dice.pick(*catalog().cv_methods).name}),
        (0.4, {"cv_folds": dice.pick(2, 2, 3, 3, 5)}),
        (0.12, {"cv_repeats": 2}),
        (0.15, {"group_column": "plate"}),
        (0.08, walk | {"cv_method": None}),
        (0.15, {"holdout": dice.pick(*holdouts)}),
        (0.3, {"random_state": dice.pick(0, 2**31 - 1)}),
        (0.3, {"n_permutations": dice.pick(1, 3, 14)}),
        (0.15, {"leakage_check": True}),
        (0.08, {"feature_curve": {} if width % 2 else True}),
    ]
    fields = {"method": method.name, "label_column": label, "params": _params(dice, method)}
    for share, option in options:
        fields |= option if dice.chance(share) else {}
    if method.searches:
        fields["search"] = {"breadth": "narrow", "n_searches": dice.pick(None, 2)}
    return AnalysisRequest(**fields)


def random_case(seed):
    dice = Dice(seed)
    table = random_table(dice)
    return table, random_request(dice, table)
