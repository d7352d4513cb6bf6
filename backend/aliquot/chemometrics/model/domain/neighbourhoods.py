"""Means of small groups of like samples. They show where the training rows lie, and hide each."""

import numpy as np
from scipy.sparse import csr_array

from aliquot.chemometrics.arrays import Floats, Indices

FEWEST_SAMPLES = 3
MOST_GROUPS = 128


def neighbourhoods(rows: Floats, components: Floats, samples: Indices) -> Floats:
    """(groups, p) Samples are halved again and again, by their scores on the `components`."""
    codes = np.unique(samples, return_inverse=True)[1]
    points = means_by(rows @ components.T, codes)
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
    members = csr_array((1 / np.bincount(codes)[codes], (codes, np.arange(len(codes)))))
    return np.asarray(members @ rows)


def _halves(points: Floats) -> list[Indices]:
    """Along their longest axis, at the cut that leaves the least scatter."""
    centred, n = points - points.mean(axis=0), len(points)
    order = np.argsort(centred @ np.linalg.eigh(centred.T @ centred)[1][:, -1], kind="stable")
    sizes = np.arange(FEWEST_SAMPLES, n - FEWEST_SAMPLES + 1)
    sums = np.cumsum(centred[order], axis=0)[sizes - 1]
    return np.split(order, [sizes[np.argmax(np.vecdot(sums, sums) / (sizes * (n - sizes)))]])
