"""A description, changed as its author asks."""

from collections.abc import Callable, Iterator
from copy import deepcopy

from aliquot.chemometrics.figures.description import (
    Bars,
    Figure,
    FigureAxis,
    Labels,
    Line,
    Matrix,
    Placed,
)
from aliquot.chemometrics.figures.printing.settings import Printing
from aliquot.errors import InputError


def adjusted(figure: Figure, printing: Printing) -> Figure:
    """Marks keep their names, so `renamed` is still to be applied to the legend."""
    hidden = set(printing.hidden)
    figure = figure.model_copy()
    figure.marks = [mark.model_copy() for mark in figure.marks if mark.name not in hidden]
    figure.legend = [name for name in figure.legend if name not in hidden]
    for part in "x", "y", "z", "color_scale":
        setattr(figure, part, deepcopy(getattr(figure, part)))
    for mark in _placed(figure):
        if color := printing.colors.get(mark.class_name or mark.name or ""):
            mark.style = mark.style.model_copy(update={"color": color})
    if printing.order:
        _reorder(figure, printing.order)
    _rename(figure, lambda name: printing.renamed.get(name, name))
    _zoom(figure.x, printing.x_range, "x_range")
    _zoom(figure.y, printing.y_range, "y_range")
    return figure


def class_of(figure: Figure) -> dict[str, str]:
    """For each entry of the legend."""
    stated = {mark.name: mark.class_name for mark in _placed(figure)}
    return {name: stated.get(name) or name for name in figure.legend}


def _placed(figure: Figure) -> Iterator[Placed]:
    return (mark for mark in figure.marks if isinstance(mark, Placed))


def _zoom(axis: FigureAxis, ends: list[float] | None, field: str) -> None:
    if ends is None:
        return
    axis.range = low, high = sorted(ends)
    if low == high or (axis.scale == "log" and low <= 0):
        raise InputError(f"The axis “{axis.title}” cannot run from {low:g} to {high:g}.", field)


def _rename(figure: Figure, renamed: Callable[[str], str]) -> None:
    figure.title = renamed(figure.title)
    figure.legend_title = figure.legend_title and renamed(figure.legend_title)
    for axis in filter(None, (figure.x, figure.y, figure.z)):
        axis.title = renamed(axis.title)
        for tick in (axis.ticks or []) if axis.of_classes else []:
            tick.text = renamed(tick.text)
    if (scale := figure.color_scale) and scale.title:
        scale.title = renamed(scale.title)
    for mark in figure.marks:
        if isinstance(mark, Labels) and mark.name:
            mark.texts = [renamed(text) if text == mark.name else text for text in mark.texts]


def _reorder(figure: Figure, order: list[str]) -> None:
    ranks, classes = {name: rank for rank, name in enumerate(order)}, class_of(figure)
    figure.legend.sort(key=lambda name: ranks.get(classes[name], len(ranks)))
    _swap_bars(figure)
    for letter, axis in ("x", figure.x), ("y", figure.y):
        if axis.of_classes and (ticks := axis.ticks):
            ticks.sort(key=lambda tick: ranks.get(tick.text, len(ranks)))
            before = [round(tick.at) for tick in ticks]
            for at, tick in enumerate(ticks):
                tick.at = at
            _move(figure, letter, before)


def _move(figure: Figure, letter: str, before: list[int]) -> None:
    """What lay at the position `before[i]` goes to i."""
    shifts = {old: new - old for new, old in enumerate(before)}
    for mark in figure.marks:
        if isinstance(mark, Placed):
            setattr(mark, letter, [at + shifts.get(round(at), 0) for at in getattr(mark, letter)])
            if isinstance(mark, Line) and letter == "x":
                pairs = sorted(zip(mark.x, mark.y, strict=True))
                mark.x, mark.y = [x for x, _ in pairs], [y for _, y in pairs]
        elif isinstance(mark, Matrix) and letter == "y":
            for part in "counts", "shades", "correct":
                if lines := getattr(mark, part):
                    setattr(mark, part, [lines[old] for old in before])
        elif isinstance(mark, Matrix):
            for part in "counts", "shades":
                setattr(mark, part, [[line[old] for old in before] for line in getattr(mark, part)])


def _swap_bars(figure: Figure) -> None:
    """Bars that stand side by side follow the legend."""
    bars = [mark for mark in figure.marks if isinstance(mark, Bars) and mark.name in figure.legend]
    if figure.x.scale == "category" and len({len(mark.x) for mark in bars}) == 1:
        places = sorted(mark.x for mark in bars)
        bars.sort(key=lambda mark: figure.legend.index(mark.name or ""))
        for mark, x in zip(bars, places, strict=True):
            mark.x = x
