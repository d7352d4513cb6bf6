"""The features as rays over a score plot."""

import numpy as np

from aliquot.chemometrics.arrays import Floats, Indices
from aliquot.chemometrics.figures.description import Labels, Line, Mark, Style
from aliquot.chemometrics.figures.style import DOTTED
from aliquot.chemometrics.figures.subject import Subject

MOST_RAYS = 10
RAY = Style(color="#6b757f")


def rays(subject: Subject, chosen: list[int], places: Floats) -> tuple[list[Mark], str]:
    """For the points at `places` (axes, points), with what a caption must add."""
    if not (found := subject.diagnostics and subject.diagnostics.loadings):
        return [], ""
    model, loadings = subject.result.model, np.array(found.values)[chosen]
    lengths = np.linalg.norm(loadings, axis=0)
    candidates, which = np.arange(len(lengths)), "features"
    if model.positions is not None and len(lengths) > MOST_RAYS:
        # The neighbours of a peak would only repeat its ray.
        candidates, which = _peaks(lengths, np.array(model.positions)), "peaks"
    shown = candidates[np.argsort(-lengths[candidates], kind="stable")[:MOST_RAYS]]
    # Each axis is as long as its scores spread, which would flatten unscaled loadings.
    ends = loadings[:, shown] * places.std(axis=1, keepdims=True)
    reach = np.abs(ends).max(axis=1) / np.abs(places).max(axis=1).clip(1e-300)
    factor = 0.9 / (reach.max() or 1)
    ends *= factor
    names = [f"{model.positions[k]:.5g}" if model.positions else model.features[k] for k in shown]
    marks: list[Mark] = [
        Line(style=RAY, width=1, hover=["", name], **dict(zip("xyz", own, strict=False)))
        for name, own in zip(names, np.stack([0 * ends.T, ends.T], axis=2).tolist(), strict=True)
    ]
    sides = ["right" if x > 0 else "left" for x in ends[0]]
    written = _apart(ends, np.ptp(places[-1]) / 15)
    marks += [
        Line(style=DOTTED, width=1, hover=[], **dict(zip("xyz", own, strict=False)))
        for own in np.stack([ends.T, written.T], axis=2)[ends[-1] != written[-1]].tolist()
    ]
    at = dict(zip("xyz", written.tolist(), strict=False))
    marks.append(Labels(style=RAY, texts=names, beside=sides if len(chosen) == 2 else None, **at))
    some = f"the {len(shown)} longest {which}" if len(shown) < len(lengths) else "each feature"
    what = "weights" if found.kind == "lda" else "loadings"
    return marks, f" Rays are the {what} of {some}, times each axis's SD and {factor:.3g}."


def _peaks(lengths: Floats, positions: Floats) -> Indices:
    from scipy.signal import find_peaks  # Slow to import.

    order = np.argsort(positions)
    padded = np.r_[-1, lengths[order], -1]
    return np.asarray(order[find_peaks(padded, distance=max(len(order) / 40, 1))[0] - 1])


def _apart(ends: Floats, line: float) -> Floats:
    """Names on one side are moved up until they are a line apart."""
    places = ends.copy()
    for side in ends[0] > 0, ends[0] <= 0:
        floor = -np.inf
        for index in np.flatnonzero(side)[np.argsort(ends[-1, side])]:
            places[-1, index] = max(places[-1, index], floor)
            floor = places[-1, index] + line
    return places
