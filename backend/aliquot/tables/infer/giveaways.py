"""Features that give the label by themselves, and the number that a label was cut from."""

import re
from math import lgamma, log

import numpy as np
from numpy.typing import NDArray

from aliquot.tables import vocabulary as names
from aliquot.tables.groups import class_columns, codes_of, only_marks_controls
from aliquot.tables.infer.columns import Columns
from aliquot.tables.infer.likeness import Indices, examined, spread_evenly
from aliquot.tables.infer.roles import NEVER_A_LABEL, Proposal

CUT_FROM_IT = "seems to be cut from it"
_FIRST_ROWS = 60
_MOST_LABELS = 10
_MEMBER = re.compile(r"\d+|[ _.-]\w+$")
_FEWEST_TO_SEE_A_CUT = 36
_BESIDE_THE_CUT = 3


def separating(values: NDArray[np.float64], classes: Indices, in_order: bool = False) -> Indices:
    """The columns in which no two classes overlap; with `in_order`, lying as their codes do."""
    columns = np.arange(values.shape[1])
    for rows in (spread_evenly(len(values), _FIRST_ROWS), np.arange(len(values))):
        if not len(columns):
            break
        rows = rows[np.argsort(classes[rows])]
        starts = np.unique(classes[rows], return_index=True)[1]
        block = values[np.ix_(rows, columns)]
        low, high = np.fmin.reduceat(block, starts), np.fmax.reduceat(block, starts)
        if in_order:
            apart = (low[1:] > high[:-1]).all(axis=0) | (high[1:] < low[:-1]).all(axis=0)
        else:
            apart = ~(np.sort(low, axis=0)[1:] <= np.sort(high, axis=0)[:-1]).any(axis=0)
        columns = columns[apart]
    return np.compress(np.isnan(values[:, columns]).mean(axis=0) < 0.2, columns)


def is_beyond_chance(classes: Indices, n_features: int, in_order: bool = False) -> bool:
    """Whether noise would seldom part these samples' classes in any of so many features."""
    sizes = np.unique(classes, return_counts=True)[1]
    orders = log(2) if in_order else lgamma(len(sizes) + 1)
    chance = orders + sum(lgamma(size + 1) for size in sizes) - lgamma(len(classes) + 1)
    return chance + log(n_features) < log(0.05)


def label_sources(columns: Columns, sample: str | None, proposal: Proposal) -> dict[str, str]:
    """For each feature outside the spectra that a class column was cut from, that column."""
    frame, positions = columns.frame, columns.features_outside(proposal.bands)
    features, found = [frame.names[position] for position in positions], {}
    labels = class_columns(columns.annotations)[:_MOST_LABELS] if features else []
    looked_at = examined(np.arange(frame.n_rows)).tolist()
    samples = columns.annotations[sample].text if sample else range(frame.n_rows)
    for label in labels:
        is_no_label = proposal.reasons.get(label) in NEVER_A_LABEL
        if is_no_label or only_marks_controls(label, columns.annotations[label]):
            continue  # An error grows with its value, and a pool may lie apart from every sample.
        text = columns.annotations[label].text
        # Replicates would fill the gap between classes, and add no evidence.
        rows = list({(samples[row], text[row]): row for row in looked_at if text[row]}.values())
        classes = codes_of([text[row] for row in rows])
        if source := _source_of(label, classes, features, frame.numbers[rows][:, positions]):
            found[source] = label
    return found if len(found) < len(features) else {}


def _source_of(
    label: str, classes: Indices, features: list[str], values: NDArray[np.float64]
) -> str | None:
    """The feature that these classes were cut from: one of like name, or with no gap at the cuts.

    A sensor that tells classes apart leaves a gap between them, and seldom does so alone.
    """
    if not classes.any() or not is_beyond_chance(classes, len(features)):
        return None
    found: list[int] = separating(values, classes).tolist()
    words = {w for w in names.words(label).split() if len(w) > 1 and w not in names.CLASS}
    akin = [c for c in found if not words.isdisjoint(names.words(features[c]).split())]
    if len(suspects := akin or found) != 1 or _is_in_series(features[suspects[0]], features):
        return None
    is_known = ~np.isnan(column := values[:, suspects[0]])
    column, classes = column[is_known], codes_of(classes[is_known].tolist())
    is_cut = akin or (_abut(column, classes) and _is_one_population(column, classes))
    return features[suspects[0]] if is_cut else None


def _is_in_series(name: str, features: list[str]) -> bool:
    """`S3` among `S1` and `S2` is a sensor, and so is `dye_c` among `dye_a` and `dye_b`."""
    family = _MEMBER.sub("", name)
    return sum(_MEMBER.sub("", each) == family for each in features) > 2


def _abut(values: NDArray[np.float64], classes: Indices) -> bool:
    """Whether values lie about as densely across each border as they do elsewhere."""
    order = np.argsort(values)
    if len(order) < _FEWEST_TO_SEE_A_CUT:
        return False
    reach = max(_BESIDE_THE_CUT, len(order) // 20)
    spans = values[order][2 * reach - 1 :] - values[order][: 1 - 2 * reach]
    borders = np.flatnonzero(np.diff(classes[order])) - reach + 1
    across = spans[borders.clip(0, len(spans) - 1)]
    return bool(len(across) and across.mean() <= 1.3 * np.median(spans))


def _is_one_population(values: NDArray[np.float64], classes: Indices) -> bool:
    """Whether one normal distribution, cut up, is likelier than one for each class."""
    sizes = np.bincount(classes)
    within = np.var(values - (np.bincount(classes, values) / sizes)[classes])
    shares = sizes / len(classes)
    return bool(values.var() < within * np.exp(-2 * shares @ np.log(shares)))
