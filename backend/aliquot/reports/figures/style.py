"""The colours and markers of the pages (frontend/src/components/plot/classStyle.ts)."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Any

from aliquot.reports.publication import Publication
from aliquot.tables.output.description import MAX_LISTED_VALUES

ACCENT, NEUTRAL, ALERT, INK = "#1a859a", "#8a8f98", "#d55e00", "#1d2329"
COLORS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#999933", "#7f7f7f"]
HOURGLASS = [(-1, -1), (1, -1), (-1, 1), (1, 1), (-1, -1)]
BOWTIE = [(y, x) for x, y in HOURGLASS]
MARKERS = ["o", "s", "D", "^", "v", "P", "X", "*", "p", HOURGLASS, BOWTIE]
DASHES = ["-", "--", ":", "-.", (0, (8, 3))]
SIZES = {"s": 0.9, "D": 0.8, "P": 1.15, "X": 1.15, "*": 1.5, "p": 1.1}

_PUNCTUATION = "\t\n\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$"
"""In the order of the Unicode collation that browsers sort by."""


@dataclass(frozen=True)
class ClassStyle:
    color: str
    marker: Any = "o"
    dash: Any = "-"

    @property
    def points(self) -> dict[str, Any]:
        """Keywords for `Axes.plot`."""
        size = 4.2 * SIZES.get(str(self.marker), 1)
        return {"color": self.color, "marker": self.marker, "ms": size, "mew": 0, "ls": "none"}


def nth_style(index: int) -> ClassStyle:
    dash = DASHES[index // len(COLORS) % len(DASHES)]
    return ClassStyle(COLORS[index % len(COLORS)], MARKERS[index % len(MARKERS)], dash)


def natural_order(name: str) -> tuple[list[tuple[int, int]], str, str]:
    """Sorts as `Intl.Collator` with `numeric` does: by letters, then accents, then case."""
    decomposed = unicodedata.normalize("NFD", name)
    letters = []
    for token in re.findall(r"[0-9]{1,99}|[^\u0300-\u036f]", decomposed.casefold()):
        if token[0] in "0123456789":
            letters.append((2, int(token)))
        elif token in _PUNCTUATION:
            letters.append((0, _PUNCTUATION.index(token)))
        else:
            letters.append((3 if token.isalpha() else 1, ord(token)))
    return letters, re.sub(r"[0-9]", "", decomposed.casefold()), decomposed.swapcase()


def class_styles(publication: Publication) -> dict[str, ClassStyle]:
    """From all of the label column's values, so that a class looks alike in every analysis."""
    classes = publication.result.classes or []
    column = publication.table.annotations.get(publication.request.label_column or "")
    values = list(dict.fromkeys(filter(None, column.text if column else [])))
    names = sorted(dict.fromkeys([*classes, *values[:MAX_LISTED_VALUES]]), key=natural_order)
    return {name: nth_style(index) for index, name in enumerate(names) if name in classes}
