"""Figures as files, one or all. Matplotlib is imported only by the process that draws."""

import io
import re
from collections.abc import Iterator
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from pydantic import ValidationError

from aliquot.chemometrics.figures.description import Figure
from aliquot.chemometrics.figures.printing.adjusting import adjusted
from aliquot.chemometrics.figures.printing.checking import require_drawable
from aliquot.chemometrics.figures.printing.numbers import numbers
from aliquot.chemometrics.figures.printing.settings import Look, Printing
from aliquot.errors import InputError
from aliquot.rewording import reword
from aliquot.tables.output.csv_file import to_csv

Named = tuple[str, Figure]


def file_from_json(description: dict[str, Any], printing: Printing) -> bytes:
    from aliquot.chemometrics.figures.printing.files import figure_file

    try:
        figure = Figure.model_validate(description)
    except ValidationError as error:
        raise InputError.of(reword(error.errors()[:5], description)) from None
    require_drawable(figure)
    return figure_file(figure, printing)


def zip_figures(figures: list[Named], look: Look) -> bytes:
    """Each with its numbers, and one file of captions."""
    from aliquot.chemometrics.figures.printing.files import figure_file

    printing, content, captions = Printing(**dict(look)), io.BytesIO(), []
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for stem, figure in _numbered(figures):
            shown = adjusted(figure, printing)
            archive.writestr(f"{stem}.{look.format}", figure_file(figure, printing))
            archive.writestr(f"{stem}.csv", to_csv(numbers(shown)))
            captions.append(f"{stem}\n{shown.title}. {figure.caption}\n")
        archive.writestr("captions.txt", "\n".join(captions))
    return content.getvalue()


def _numbered(figures: list[Named]) -> Iterator[Named]:
    """A name may hold a class's, which is no path."""
    for number, (name, figure) in enumerate(figures, 1):
        yield f"{number:02}-" + re.sub(r"[\W_]+", "-", name)[:60].strip("-"), figure
