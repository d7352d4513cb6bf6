"""A tree of clusters: as a dendrogram, beside a heat map, and its cut against the classes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.cluster import hierarchy

from aliquot.chemometrics.arrays import Floats, Indices, divide
from aliquot.chemometrics.descriptive.hca import DISTANCES, LINKAGES
from aliquot.chemometrics.figures.description import (
    ColorScale,
    Figure,
    FigureAxis,
    Guide,
    Matrix,
    Spans,
    Style,
    Tree,
    categories,
)
from aliquot.chemometrics.figures.options import Asked
from aliquot.chemometrics.figures.points import class_legend, label_scale, row_points
from aliquot.chemometrics.figures.style import ACCENT, DASHED, NEUTRAL
from aliquot.chemometrics.figures.subject import Subject
from aliquot.chemometrics.schemas.descriptive import Clustering
from aliquot.phrases import count

MOST_NAMED, LINE_HEIGHT = 200, 12


@dataclass(frozen=True)
class Branching:
    order: Indices
    """The leaves as they are listed."""
    places: Floats
    """(merges, 4) The corners of each bracket along the leaves, the first leaf being at 0."""
    heights: Floats

    @staticmethod
    def of(linkage: Floats) -> "Branching":
        """As SciPy's `dendrogram`, which recurses too deep on a long chain."""
        order, n = hierarchy.leaves_list(linkage), len(linkage) + 1
        sides = linkage[:, :2].astype(np.intp)
        middles, tops = np.r_[np.argsort(order), np.zeros(n - 1)], np.r_[np.zeros(n), linkage[:, 2]]
        for merge, (left, right) in enumerate(sides.tolist(), n):
            middles[merge] = (middles[left] + middles[right]) / 2
        heights = np.column_stack([tops[sides[:, 0]], tops[n:], tops[n:], tops[sides[:, 1]]])
        return Branching(order, middles[sides].repeat(2, axis=1), heights)

    @staticmethod
    def by_ward(points: Floats) -> "Branching":
        if len(points) < 2:
            return Branching(np.zeros(1, dtype=np.intp), np.empty((0, 4)), np.empty((0, 4)))
        return Branching.of(hierarchy.linkage(points, method="ward"))


def branches(x: Floats, y: Floats) -> Tree:
    return Tree(style=Style(color=NEUTRAL), x=x.ravel().tolist(), y=y.ravel().tolist(), hover=[])


def leaf_axis(names: Sequence[str], most: int) -> FigureAxis:
    """On the right, with as many names as fit, evenly spaced."""
    step = -(-len(names) // most)
    axis = categories("", list(names), reversed=True)
    axis.ticks, axis.side = (axis.ticks or [])[::step], "opposite"
    return axis


def clustering_of(subject: Subject) -> Clustering | None:
    return subject.result.clustering if subject.result.kind == "unsupervised" else None


def how_clustered(subject: Subject) -> str:
    params = subject.result.model.params
    return f"{LINKAGES[str(params['linkage'])]}, {DISTANCES[str(params['metric'])]} distance"


def dendrogram(subject: Subject, asked: Asked) -> Figure | None:
    if (found := clustering_of(subject)) is None:
        return None
    tree, n = Branching.of(np.array(found.linkage)), len(found.leaves)
    leaves = subject.result.training_predictions.take(np.array(tree.order))
    scale = label_scale(subject, leaves)
    points = row_points(
        subject,
        leaves,
        [np.zeros(n), np.arange(n)],
        note=lambda at: f"Cluster {found.clusters[tree.order[at]]}",
        shaded=bool(scale),
    )
    joins = {int(side): height for *sides, height, _ in found.linkage for side in sides if side < n}
    for mark in points:
        twigs = [joins[found.order[int(place)]] for place in mark.y]
        mark.spans = None if scale else Spans(along="x", low=mark.x, high=twigs)
        mark.size = 8 if n <= 80 else 6
    y, top = leaf_axis(leaves.names(), MOST_NAMED), tree.heights.max() or 1
    caption = (
        f"Rows that join at a short distance are alike ({how_clustered(subject)}). The dashed "
        f"line cuts the tree into {count(found.n_clusters, 'cluster')}."
    )
    if found.cophenetic_correlation is not None:
        caption += (
            f" The tree's distances correlate with the real ones at "
            f"{found.cophenetic_correlation:.2f} (cophenetic correlation)."
        )
    if n > MOST_NAMED:
        caption += f" One leaf in {-(-n // MOST_NAMED)} is named; the table of clusters has all."

    return Figure(
        title="Dendrogram",
        caption=caption,
        x=FigureAxis(title="Distance", reversed=True, range=[-0.012 * top, 1.02 * top]),
        y=y,
        marks=[branches(tree.heights, tree.places), *points],
        guides=[Guide(axis="x", at=found.cut_height, style=DASHED)],
        legend=class_legend(subject, points),
        color_scale=scale,
        wide=True,
        height=max(320, 110 + LINE_HEIGHT * len(y.ticks or [])),
    )


def clusters(subject: Subject, asked: Asked) -> Figure | None:
    if (found := clustering_of(subject)) is None or found.agreement is None:
        return None
    names, classes = list(subject.styles), subject.result.classes or []
    counts = np.array(found.agreement.counts)[[classes.index(name) for name in names]]
    shades = (counts > 0) * (0.2 + 0.45 * divide(counts, counts.sum(axis=1, keepdims=True)))
    is_pooled = len(found.leaves) > found.agreement.n_samples
    once = ", each in the cluster of most of its replicates" * is_pooled
    return Figure(
        title="Clusters against classes",
        caption=f"Counts samples{once}. Clusters are numbered from the top of the dendrogram.",
        x=categories("Cluster", [str(number + 1) for number in range(found.n_clusters)]),
        y=categories(subject.label, names, reversed=True, of_classes=True),
        marks=[Matrix(counts=counts.tolist(), shades=shades.tolist())],
        color_scale=ColorScale(title=None, colors=["#ffffff", ACCENT], low=0, high=1),
        wide=found.n_clusters > 8,
    )
