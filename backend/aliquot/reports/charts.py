"""The figures that a report shows, as SVG."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from aliquot.chemometrics.figures.description import Figure
from aliquot.chemometrics.figures.printing.drawing import SINGLE, draw, to_svg
from aliquot.chemometrics.figures.registry import alternatives, describe
from aliquot.chemometrics.figures.subject import Subject

MOST_CATEGORIES, MOST_PANELS = 40, 6
ONE_FOR_EACH = {
    "calibration": "analyte",
    "calibration-residuals": "analyte",
    "confusion": "source",
    "predicted": "source",
    "residuals": "source",
    "weights": "weight",
    "fingerprint": "view",
}
PANEL_FOR_EACH = {
    "drift": ("stage", "Drift along the run"),
    "feature": ("feature", "The clearest features"),
    "spectra": ("stage", "Spectra"),
    "acceptance": ("label", "SIMCA acceptance"),
}


@dataclass(frozen=True)
class Chart:
    title: str
    caption: str
    svg: str
    is_wide: bool


def _chart(title: str, caption: str, *panels: Figure) -> Chart:
    canvas = draw(*panels)
    svg = to_svg(canvas)
    # Matplotlib numbers the groups of each figure from 1, and a page must not repeat an id.
    svg = re.sub(r'<g id="\w+"', "<g", svg[svg.index("<svg") :])
    return Chart(title, caption, svg, canvas.get_figwidth() > SINGLE)


def charts(subject: Subject, name: str) -> Iterator[Chart]:
    if (first := describe(subject, name)) is None:
        return
    option, title = PANEL_FOR_EACH.get(name, (ONE_FOR_EACH.get(name, ""), None))
    # Training figures are printed only where there are no others.
    more = [each for each in alternatives(first, option) if each.source != "training"]
    drawn = more[: (MOST_CATEGORIES if option == "analyte" else MOST_PANELS) - 1]
    figures = [first, *filter(None, (describe(subject, name, each) for each in drawn))]
    if title:
        # The features on offer are themselves only the first of many.
        is_cut = len(more) >= MOST_PANELS and option != "feature"
        some = f" The first {len(figures)} of {len(more) + 1} are shown."
        yield _chart(title, first.caption + some * is_cut, *figures)
    elif first.height or len(first.y.ticks or []) <= MOST_CATEGORIES:
        yield from (_chart(each.title, each.caption, each) for each in figures)
