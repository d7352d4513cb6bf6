"""Matplotlib draws what is described."""

import numpy as np
from matplotlib.colors import to_hex
from numpy.testing import assert_allclose

from aliquot.chemometrics.figures.description import (
    Bars,
    ColorScale,
    Figure,
    FigureAxis,
    Guide,
    Labels,
    Line,
    Matrix,
    Points,
    Spans,
    Style,
    categories,
)
from aliquot.chemometrics.figures.printing.drawing import draw, to_svg

RED, BLUE = Style(color="#ff0000", marker="square"), Style(color="#0000ff", dash="dot")
SCALE = ColorScale(title=None, colors=["#000000", "#ffffff"], low=0, high=1)


def figure(*marks, **fields):
    axes = {"x": FigureAxis(title="Across"), "y": FigureAxis(title="Up")}
    return Figure(title="Title", caption="", marks=list(marks), **axes | fields)


def test_marks_lie_where_they_are_described():
    stems = Spans(along="y", low=[-3, 0], high=[0, 4])
    canvas = draw(
        figure(
            Points(name="_dots", style=RED, x=[1, 2], y=[-3, 4], spans=stems),
            Line(name="$curve$", style=BLUE, x=[0, 5], y=[1, 2]),
            Bars(style=BLUE, x=[3], y=[-2], width=0.5),
            Labels(style=RED, x=[2], y=[4], texts=["peak"]),
            guides=[Guide(axis="x", at=9, style=BLUE, label="limit")],
            legend=["$curve$", "_dots"],
        )
    )
    (axes,) = canvas.axes
    dots, curve, guide = axes.lines
    assert dots.get_xydata().tolist() == [[1, -3], [2, 4]]
    assert (dots.get_marker(), dots.get_markerfacecolor()) == ("s", "#ff0000")
    assert (curve.get_xydata().tolist(), curve.get_linestyle()) == ([[0, 1], [5, 2]], ":")
    assert_allclose(axes.collections[0].get_segments(), [[[1, -3], [1, 0]], [[2, 0], [2, 4]]])
    assert axes.collections[1].get_paths()[0].get_extents().bounds == (2.75, -2, 0.5, 2)
    assert (guide.get_xdata()[0], axes.get_xlim()[1] > 9) == (9, True)
    assert [text.get_text().strip() for text in axes.texts] == ["peak", "limit"]
    assert axes.texts[0].get_position() == (2, 4)
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("Across", "Up")
    assert [text.get_text() for text in canvas.legends[0].texts] == ["$curve$", "_dots"]
    assert [handle.get_marker() for handle in canvas.legends[0].legend_handles] == ["", "s"]


def test_close_levels_can_be_named_at_opposite_ends():
    guides = [
        Guide(axis="y", at=80, style=RED, label="High limit"),
        Guide(axis="y", at=79, style=BLUE, label="+3 SD", label_left=True),
    ]
    canvas = draw(figure(Line(style=RED, x=[0, 1], y=[0, 100]), guides=guides))
    canvas.draw_without_rendering()
    (axes,) = canvas.axes
    right, left = (text.get_window_extent() for text in axes.texts)
    assert axes.bbox.x0 < left.x0 < left.x1 < right.x0 < right.x1 < axes.bbox.x1


def test_axes_keep_their_direction_scale_and_format():
    x = FigureAxis(title="", reversed=True, format="percent", range=[0, 1])
    y = FigureAxis(title="", scale="log")
    canvas = draw(figure(Line(style=RED, x=[0.2, 0.4], y=[2, 6]), x=x, y=y))
    assert (canvas.axes[0].get_xlim(), canvas.axes[0].get_yscale()) == ((1, 0), "log")
    # A logarithmic axis is numbered even within one decade.
    assert all(f">{text}<" in to_svg(canvas) for text in ("40%", "3"))


def test_a_matrix_has_its_first_line_on_top():
    matrix = Matrix(counts=[[5, 0, 2], [0, 7, 0]], shades=[[1, 0, 0], [0, 0, 0]])
    x, y = categories("", ["a", "b", "c"]), categories("", ["A", "B"], reversed=True)
    (axes,) = draw(figure(matrix, x=x, y=y, color_scale=SCALE)).axes
    counts = {text.get_position(): text.get_text() for text in axes.texts}
    assert counts == {(0, 0): "5", (2, 0): "2", (1, 1): "7"}
    assert axes.collections[0].get_array().tolist() == matrix.shades
    assert axes.get_ylim() == (1.5, -0.5)
    assert [text.get_text() for text in axes.get_yticklabels()] == ["A", "B"]


def test_points_are_shaded_and_can_have_three_axes():
    shaded = Points(style=RED, x=[1, 2], y=[3, 4], shades=[1, 0])
    axes, bar = draw(figure(shaded, color_scale=SCALE.model_copy(update={"title": "Fat"}))).axes
    assert [to_hex(each) for each in axes.collections[0].get_facecolor()] == ["#ffffff", "#000000"]
    assert bar.get_ylabel() == "Fat"
    points = Points(style=RED, x=[1, 2], y=[3, 4], z=[5, 6], labels=["one", "two"])
    canvas = draw(figure(points, z=FigureAxis(title="Deep", zero="ruled")))
    assert np.array_equal(canvas.axes[0].lines[0].get_data_3d(), [[1, 2], [3, 4], [5, 6]])
    assert all(f">{text}<" in to_svg(canvas) for text in ("Deep", "two"))
