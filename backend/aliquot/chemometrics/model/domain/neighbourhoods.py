"""Means of small groups of like samples. They show where the training rows lie, and hide each."""

import numpy as np
from scipy.sparse import csc_array

from aliquot.chemometrics.arrays import Floats, Indices

FEWEST_SAMPLES = 3
MOST_GROUPS = 128


def neighbourhoods(rows: Floats, scores: Floats, samples: Indices) -> Floats:
    """(groups, p) Samples are halved again and again, by their rows' `scores`."""
    codes = np.unique(samples, return_inverse=True)[1]
    points = means_by(scores, codes)
    groups: list[Indices] = [np.arange(len(points))]
    final: list[Indices] = []
    while groups and len(groups) + len(final) < MOST_GROUPS:
        group = groups.pop(0)
        if len(group) < 2 * FEWEST_SAMPLES or not points.shape[1]:
            final.append(group)
        else:
            groups += [group[half] for half in _halves(points[group])]
    group_of = np.empty(len(points), np.intp)
    for number, group in enumerate(groups + final):
        group_of[group] = number
    return means_by(rows, group_of[codes])


def means_by(rows: Floats, codes: Indices) -> Floats:
    sizes, n = np.bincount(codes), len(codes)
    members = csc_array((1 / sizes[codes], codes, np.arange(n + 1)), (len(sizes), n))
    return np.asarray(members @ rows)


def _halves(points: Floats) -> list[Indices]:
    """Along their longest axis, at the cut that leaves the least scatter."""
    n = len(points)
    centred = points - points.sum(axis=0) / n
    order = (centred @ np.linalg.eigh(centred.T @ centred)[1][:, -1]).argsort(kind="stable")
    sizes = np.arange(FEWEST_SAMPLES, n - FEWEST_SAMPLES + 1)
    sums = centred[order].cumsum(axis=0)[sizes - 1]
    cut = sizes[(np.vecdot(sums, sums) / (sizes * (n - sizes))).argmax()]
    return [order[:cut], order[cut:]]
