"""The numbers in trees, heat maps, volcano plots, boxes and fingerprints."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.cbook import boxplot_stats
from matplotlib.collections import QuadMesh
from matplotlib.colors import to_hex
from numpy.testing import assert_allclose
from scipy import stats
from scipy.cluster import hierarchy

from aliquot.chemometrics.figures.fingerprint.spots import colour_channels
from aliquot.chemometrics.figures.printing.drawing import draw
from aliquot.chemometrics.figures.subject import Subject
from aliquot.chemometrics.figures.trees import Branching
from tests.chemometrics.builders import make_table, run, simulate

from .builders import described, marks, tick_texts

X, COLUMNS = simulate()
TABLE = make_table(X, **COLUMNS)
MEANS = pd.DataFrame(X).groupby([COLUMNS["kind"], COLUMNS["sample_name"]]).mean()


def subject_of(table, method="feature_statistics", label="kind", **fields):
    return Subject(table, run(table, method, label, **fields))


def test_the_dendrogram_is_scipys_and_the_heat_map_has_its_tree():
    subject = subject_of(TABLE, "hca", params={"linkage": "average"})
    theirs = hierarchy.dendrogram(hierarchy.linkage(stats.zscore(X), "average"), no_plot=True)
    tree, heat = described(subject, "dendrogram"), described(subject, "heat-map")

    (branches,), order = marks(tree, "tree"), theirs["leaves"]
    ours = np.c_[np.reshape(branches.x, (-1, 4)), 10 * np.reshape(branches.y, (-1, 4)) + 5]
    assert_allclose(
        sorted(ours.tolist(), key=lambda x: x[1]),
        sorted(np.c_[theirs["dcoord"], theirs["icoord"]].tolist(), key=lambda x: x[1]),
    )
    assert tick_texts(tree.y) == tick_texts(heat.y) == COLUMNS["sample_name"][order].tolist()
    for leaves in (*marks(tree, "points"), *marks(heat, "points")):
        assert set(COLUMNS["kind"][order][np.array(leaves.y, dtype=int)]) == {leaves.name}
        assert leaves.style == subject.styles[leaves.name]
    (cells,) = marks(heat, "cells")
    columns = [TABLE.feature_names.index(name) for name in cells.column_names]
    assert_allclose(cells.values, stats.zscore(X)[order][:, columns], atol=1e-4)
    assert marks(heat, "tree")[0].y == branches.y
    assert np.sum(marks(described(subject, "clusters"), "matrix")[0].counts, axis=1).tolist() == [
        6,
        5,
        4,
    ]
    assert_allclose(
        draw(tree).axes[0].collections[0].get_segments(),
        np.c_[branches.x, branches.y].reshape(-1, 4, 2),
    )
    assert_allclose(draw(heat).axes[0].findobj(QuadMesh)[0].get_array(), cells.values)


def test_a_chain_of_two_thousand_leaves_is_laid_out():
    tree = Branching.of(hierarchy.linkage(np.arange(2_000)[:, None] ** 2, "single"))
    assert tree.heights.max() == 1999**2 - 1998**2


def test_the_volcano_plot_falls_back_on_the_effect_size_beside_negative_values():
    rows = np.flatnonzero(COLUMNS["kind"] != "C").tolist()
    a, b = MEANS.loc["A"], MEANS.loc["B"]
    figure = described(subject_of(make_table(100 * X, **COLUMNS), rows=rows), "volcano")
    drawn = sorted(
        pair for mark in marks(figure, "points") for pair in zip(mark.x, mark.y, strict=True)
    )
    p = stats.ttest_ind(b, a, equal_var=False).pvalue
    assert_allclose(drawn, sorted(zip(np.log2(b.mean() / a.mean()), -np.log10(p), strict=True)))
    signed = described(subject_of(make_table(X - X.mean(axis=0), **COLUMNS), rows=rows), "volcano")
    maybe_logged = described(subject_of(make_table(np.log2(X), **COLUMNS), rows=rows), "volcano")
    assert signed.x.title == maybe_logged.x.title == "Hedges' g, B against A"


def test_boxes_are_of_the_samples_and_show_them():
    figure = described(subject_of(TABLE), "feature", feature="f3")
    for box, points in zip(marks(figure, "boxes"), marks(figure, "points"), strict=True):
        values = MEANS.loc[box.name][3]
        theirs = boxplot_stats(values)[0]
        ours = box.whiskers.low + box.quartiles.low + box.y + box.quartiles.high + box.whiskers.high
        assert_allclose(ours, [theirs[key] for key in ("whislo", "q1", "med", "q3", "whishi")])
        assert_allclose(sorted(points.y), sorted(values))
        assert_allclose([X[rows, 3].mean() for rows in points.rows], points.y)
    assert_allclose(draw(figure).axes[0].patches[-1].get_bbox().intervaly, ours[1::2])


@pytest.mark.parametrize("method", ["lda", "feature_statistics"])
def test_a_fingerprint_has_the_means_and_spreads_of_samples(method):
    subject, by_class = subject_of(TABLE, method), MEANS.groupby(level=0)
    for spread, theirs in [("sd", by_class.std()), ("se", by_class.sem())]:
        bars = marks(described(subject, "fingerprint", spread=spread), "bars")
        assert_allclose([each.y for each in bars], by_class.mean())
        assert_allclose([each.spans.high for each in bars], by_class.mean() + theirs)
    radar = described(subject, "fingerprint", view="radar", classes=["B"])
    (outline,) = [mark for mark in radar.marks if mark.name]
    outermost = float(marks(radar, "labels")[1].texts[-1])
    assert_allclose(outermost * np.hypot(outline.x, outline.y)[:-1], by_class.mean().loc["B"])


def test_spots_take_their_colour_from_the_change_in_each_channel():
    names = [f"dye{n}_{channel}" for n in (1, 2) for channel in "BGR"]
    changes = np.array([[0, 0, 0, 0, 0, 0], [0, 0, -40, 40, 8, 0]]).repeat(2, axis=0)
    values = 100 + changes + np.array([1, -1, 1, -1])[:, None]
    subject = subject_of(make_table(values, names=names, kind=["blank", "blank", "gas", "gas"]))
    figure = described(subject, "fingerprint")
    blank, gas = marks(figure, "spots")
    assert (blank.colors, gas.colors) == (["#000000"] * 2, ["#ff0000", "#0033ff"])
    assert [to_hex(c) for c in draw(figure).axes[0].collections[1].get_facecolor()] == gas.colors


@pytest.mark.parametrize(
    "pattern", ["dye{n}_{c}", "{c}{n}", "d{c}_spot{n}", "red{n} Δ{c}", "b{n}_{c}_30s"]
)
def test_channels_are_found_however_they_are_written(pattern):
    names = [pattern.format(n=n, c=c) for n in (1, 2) for c in "GRB"]
    sensors = make_table(np.zeros((1, 6)), names=names).sensors
    assert list(colour_channels(names, sensors).values()) == [[1, 0, 2], [4, 3, 5]]


def test_paired_boxes_start_with_the_reference_and_join_each_subject():
    values = np.random.default_rng(0).normal(size=(12, 2))
    table = make_table(
        values, sample_name=np.repeat(list("pqrstu"), 2), kind=["before", "after"] * 6
    )
    figure = described(Subject(table, run(table, "feature_statistics")), "feature", feature="f0")
    assert [tick.text for tick in figure.x.ticks] == ["before", "after"]
    assert_allclose([line.y for line in marks(figure, "line")], values[:, 0].reshape(6, 2))


def test_names_in_the_volcano_plot_cover_no_point():
    rng = np.random.default_rng(0)
    kind = np.repeat(["A", "B"], 15)
    values = rng.normal(20, 1, (30, 80)) + np.outer(kind == "B", rng.normal(0, 1, 80))
    figure = described(subject_of(make_table(values, kind=kind)), "volcano")
    axes = draw(figure).axes[0]
    axes.figure.draw_without_rendering()
    points = np.vstack([np.c_[mark.x, mark.y] for mark in marks(figure, "points")])
    boxes = [text.get_window_extent().padded(2) for text in axes.texts]
    assert len(boxes) > 3
    assert not any(box.count_contains(axes.transData.transform(points)) for box in boxes)
