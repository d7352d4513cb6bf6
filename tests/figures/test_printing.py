"""Files for a journal: their size, their type, and what an author changes."""

import csv
import io
import re
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from matplotlib.text import Text
from PIL import Image

from aliquot.chemometrics.figures.description import (
    Figure,
    FigureAxis,
    Labels,
    Matrix,
    Points,
    Style,
    categories,
)
from aliquot.chemometrics.figures.printing.adjusting import adjusted
from aliquot.chemometrics.figures.printing.drawing import draw
from aliquot.chemometrics.figures.printing.files import figure_file
from aliquot.chemometrics.figures.printing.settings import Look, Printing
from aliquot.chemometrics.figures.style import nth_style
from aliquot.errors import InputError
from aliquot.reports.figure_files import zip_figures
from tests.figures.test_drawing import SCALE, figure


def classes(*names):
    marks = [
        Points(name=name, style=nth_style(n), x=[n], y=[n], labels=[f"at {n}"])
        for n, name in enumerate(names)
    ]
    return figure(*marks, legend=list(names))


def test_a_legend_of_21_classes_fits_one_column_whole():
    names = [f"analyte number {n} in its vapour" for n in range(21)]
    canvas = draw(classes(*names), printing=Printing(width_mm=85))
    canvas.draw_without_rendering()
    (legend,) = canvas.legends
    assert [text.get_text() for text in legend.texts] == names
    box = legend.get_window_extent()
    assert all(canvas.bbox.contains(*corner) for corner in box.corners())
    assert box.y1 < canvas.axes[0].get_tightbbox().y0
    assert {each.get_fontsize() for each in canvas.findobj(Text) if each.get_text()} == {7, 8}


def test_zoom_hidden_classes_names_colours_and_order_are_drawn():
    printing = Printing(
        x_range=[1.5, -1],
        hidden=["b"],
        order=["c"],
        colors={"a": "#123456"},
        renamed={"a": "$alpha$", "Across": "Along"},
    )
    canvas = draw(classes("a", "b", "c"), printing=printing)
    (axes,) = canvas.axes
    assert (axes.get_xlim(), axes.get_xlabel()) == ((-1, 1.5), "Along")
    assert [text.get_text() for text in canvas.legends[0].texts] == ["c", "$alpha$"]
    assert [each.get_markerfacecolor() for each in axes.lines] == ["#123456", nth_style(2).color]
    assert [each.get_text().strip() for each in axes.texts if each.get_visible()] == ["at 0"]


def test_a_matrix_is_reordered_on_both_axes():
    matrix = Matrix(counts=[[3, 1, 0], [0, 2, 2]], shades=[[0] * 3] * 2, correct=[0.75, 0.5])
    x = categories("", ["a", "b", "No class"], of_classes=True)
    y = categories("", ["a", "b"], of_classes=True)
    given = figure(matrix, x=x, y=y, color_scale=SCALE)
    (moved,) = adjusted(given, Printing(order=["b"])).marks
    assert (moved.counts, moved.correct) == ([[2, 0, 2], [1, 3, 0]], [0.5, 0.75])
    assert matrix.counts[0] == [3, 1, 0]


def test_files_have_the_size_asked_for_and_hold_their_fonts():
    def file(format, **more):
        size = {"width_mm": 127, "height_mm": 50.8, "dpi": 100} | more
        return figure_file(classes("Ωμέγα", "<b>&"), Printing(format=format, **size))

    for format in "png", "tiff":
        image = Image.open(io.BytesIO(file(format)))
        assert (image.format, image.size, image.mode) == (format.upper(), (500, 200), "RGB")
        assert round(image.info["dpi"][0]) == 100
    pdf, svg = file("pdf"), file("svg")
    assert re.search(rb"/MediaBox \[ 0 0 360 144 \]", pdf)
    assert (b"/FontFile2" in pdf, b"/Type3" in pdf) == (True, False)
    assert {"Ωμέγα", "<b>&"} <= set(ElementTree.fromstring(svg).itertext())
    assert b"src:url(data:font/woff;base64," in svg
    with pytest.raises(InputError, match="pixels"):
        file("png", width_mm=300, height_mm=300, dpi=1200)


def test_a_name_that_no_font_has_is_refused_or_kept_as_text(monkeypatch):
    monkeypatch.setattr(
        "aliquot.chemometrics.figures.printing.fonts._installed", lambda: ["DejaVu Sans"]
    )
    teas = classes("绿茶", "black")
    with pytest.raises(InputError, match="no font for “绿茶”"):
        figure_file(teas, Printing(format="pdf"))
    assert ">绿茶<" in figure_file(teas, Printing(format="svg")).decode()
    assert figure_file(teas, Printing(renamed={"绿茶": "green"})).startswith(b"%PDF")


def test_the_zip_holds_numbers_whose_names_stay_text():
    archive = ZipFile(io.BytesIO(zip_figures([("weights ../x", classes("=1+1", "b"))], Look())))
    assert archive.namelist() == ["01-weights-x.pdf", "01-weights-x.csv", "captions.txt"]
    assert list(csv.reader(io.StringIO(archive.read("01-weights-x.csv").decode()))) == [
        ["Mark", "Series", "Across", "Up"],
        ["points", "'=1+1", "0.0", "0.0"],
        ["points", "b", "1.0", "1.0"],
    ]


def test_a_name_among_the_marks_gives_way_to_one_that_it_would_cover():
    names = Labels(
        style=Style(color="#000000"),
        x=[0.5, 0.5, 0.5],
        y=[0.5, 0.51, 0.9],
        texts=["1650.2", "1652.1", "2920.4"],
        beside=["right"] * 3,
    )
    axis = FigureAxis(title="", range=[0, 1])
    figure = Figure(title="Peaks", caption="", x=axis, y=axis, marks=[names])
    svg = figure_file(figure, Printing(format="svg")).decode()
    assert [f">{text}<" in svg for text in names.texts] == [True, False, True]


@pytest.mark.parametrize("zoom", [None, [0.5, 9]])
def test_long_names_of_neighbouring_outliers_are_all_printed_apart(zoom):
    texts = [f"North vineyard, late harvest, tank {n}" for n in range(4)]
    names = Labels(style=Style(color="#000000"), x=[0, 1, 2, 3], y=[1] * 4, texts=texts)
    points = Points(style=nth_style(0), x=[-4, 9], y=[0, 2])
    canvas = draw(figure(points, names), printing=Printing(width_mm=85, x_range=zoom))
    canvas.draw_without_rendering()
    boxes = [each.get_window_extent() for each in canvas.axes[0].texts if each.get_visible()]
    assert [box.count_overlaps(boxes) for box in boxes] == [1] * (3 if zoom else 4)
