"""Every figure of a result."""

from collections.abc import Iterator

from aliquot.chemometrics.figures.description import Figure
from aliquot.chemometrics.figures.registry import FIGURES, alternatives, describe
from aliquot.chemometrics.figures.subject import Subject

VARIED = ("source", "weight", "view", "stage", "label", "feature")
"""The options whose values show other numbers, rather than the same ones in another way."""
MOST_VALUES = 6


def every_figure(subject: Subject) -> Iterator[tuple[str, Figure]]:
    """Each with its name, followed by the value that sets it apart from its like."""
    for name in FIGURES:
        if (first := describe(subject, name)) is None:
            continue
        control = next((each for each in first.controls if each.option in VARIED), None)
        if control is None:
            yield name, first
            continue
        yield f"{name} {control.chosen[0]}", first
        for options in alternatives(first, control.option)[: MOST_VALUES - 1]:
            if figure := describe(subject, name, options):
                yield f"{name} {getattr(options, control.option)}", figure
