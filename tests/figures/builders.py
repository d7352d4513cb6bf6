from aliquot.chemometrics.figures.options import FigureOptions
from aliquot.chemometrics.figures.printing.checking import require_drawable
from aliquot.chemometrics.figures.registry import describe
from aliquot.chemometrics.figures.subject import Subject
from aliquot.chemometrics.model.diagnostics.overview import diagnose
from tests.chemometrics.builders import run


def subject_of(table, method="lda", label_column="kind", **fields):
    result = run(table, method, label_column, **fields)
    return Subject(table, result, diagnose(table, result))


def described(subject, name, **options):
    """Whatever a page shows must also pass the check that its download meets."""
    if figure := describe(subject, name, FigureOptions(**options)):
        require_drawable(figure)
    return figure


def marks(figure, kind):
    return [mark for mark in figure.marks if mark.kind == kind]


def tick_texts(axis):
    return [tick.text for tick in axis.ticks]
