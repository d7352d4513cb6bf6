"""The numbers behind a figure, as lines of a table."""

from collections.abc import Iterator

from aliquot.chemometrics.figures.description import (
    Boxes,
    Cells,
    Figure,
    FigureAxis,
    Labels,
    Matrix,
    Placed,
    Points,
    Spots,
)

Cell = str | float | None


def numbers(figure: Figure) -> list[list[Cell]]:
    """The header, then a line for each position of each mark; or a matrix as it stands."""
    for mark in figure.marks:
        if isinstance(mark, Cells):
            lines: list[list[Cell]] = [["", *mark.column_names]]
            lines += ([name, *own] for name, own in zip(mark.row_names, mark.values, strict=True))
            return lines
        if isinstance(mark, Matrix):
            return list(_counts(figure, mark))
    records = [
        record
        for mark in figure.marks
        if isinstance(mark, Placed) and not isinstance(mark, Labels)
        for record in _records(figure, mark)
    ]
    records += [
        {"Mark": "guide", "Series": each.label, each.axis: each.at} for each in figure.guides
    ]
    axes = {"x": figure.x, "y": figure.y, "z": figure.z}
    titles = {letter: _heading(letter, axis) for letter, axis in axes.items() if axis}
    keys = list(dict.fromkeys(key for record in records for key in record))
    header: list[Cell] = [titles.get(key, key) for key in keys]
    return [header, *([record.get(key) for key in keys] for record in records)]


def _heading(letter: str, axis: FigureAxis) -> str:
    return (axis.title or letter) + " (share of 1)" * (axis.format == "percent")


def _counts(figure: Figure, matrix: Matrix) -> Iterator[list[Cell]]:
    margin = ["% correct"] if matrix.correct else []
    yield [figure.y.title, *(tick.text for tick in figure.x.ticks or []), *margin]
    for index, tick in enumerate(figure.y.ticks or []):
        shares = matrix.correct[index : index + 1] if matrix.correct else []
        yield [tick.text, *matrix.counts[index], *(each and 100 * each for each in shares)]


def _records(figure: Figure, mark: Placed) -> Iterator[dict[str, Cell]]:
    columns: dict[str, list[str] | list[float] | list[Cell] | None] = {
        "About": mark.hover and [text.replace("\n", "; ") for text in mark.hover],
    }
    for letter, axis in ("x", figure.x), ("y", figure.y), ("z", figure.z):
        columns[letter] = places = getattr(mark, letter)
        if axis and axis.scale == "category" and mark.kind != "tree":  # type: ignore[attr-defined]
            names = {tick.at: tick.text for tick in axis.ticks or []}
            columns[letter] = [names.get(round(at), at) for at in places]
    if spans := getattr(mark, "spans", None):
        columns |= {"From": spans.low, "To": spans.high}
    if isinstance(mark, Boxes):
        columns |= {"From": mark.whiskers.low, "To": mark.whiskers.high}
        columns |= {"Lower quartile": mark.quartiles.low, "Upper quartile": mark.quartiles.high}
    if isinstance(mark, Points) and figure.color_scale:
        columns[f"Colour: {figure.color_scale.title}"] = mark.shades
    if isinstance(mark, Spots):
        columns["Colour"] = mark.colors
    common = {"Mark": mark.kind, "Series": mark.name or mark.class_name}  # type: ignore[attr-defined]
    for index in range(len(mark.x)):
        # One text may stand for all positions.
        yield common | {key: each[index % len(each)] for key, each in columns.items() if each}
