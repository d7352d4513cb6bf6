"""Grouping new rows, which may be too few for evidence, as the analysed ones were."""

from dataclasses import dataclass

from aliquot.chemometrics.data.rows import sample_column
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.tables.groups import is_nested, is_same_grouping
from aliquot.tables.infer.groupings import Habit, find_habit
from aliquot.tables.infer.samples import AS_TYPED
from aliquot.tables.options import ByName
from aliquot.tables.table import Table

_MOST_CUT_COLUMNS = 30


@dataclass(frozen=True)
class Naming:
    """A column that told the analysed samples apart."""

    column: str
    habit: Habit | None
    """None if its names are the samples' own."""


def find_namings(table: Table, request: AnalysisRequest) -> list[Naming]:
    samples = sample_column(table, request)
    if samples is None or len(set(samples.text)) == table.n_rows:
        return []
    columns = sorted(
        (name for name in table.annotations if not name.endswith(AS_TYPED)),
        key=lambda name: (name != table.sample_column, table.annotations[name].numbers is not None),
    )
    found, n_cut = [], 0
    for column in columns:
        names = _typed(table, column)
        if not is_nested(names, samples.text):
            continue
        if is_same_grouping(names, samples.text):
            if column == table.sample_column or column != request.label_column:
                found.append(Naming(column, None))
        elif (n_cut := n_cut + 1) <= _MOST_CUT_COLUMNS and (
            habit := find_habit(column, names, samples.text)
        ):
            found.append(Naming(column, habit))
    return found


def inherited_grouping(namings: list[Naming], named_by: str | None, new: Table) -> ByName | None:
    """The rule that gave the analysis its samples, if the new table has names that it fits."""
    by_column = {each.column: each for each in namings}
    shared = [(name, name) for name in new.annotations]
    if named_by and new.sample_column:
        shared.insert(0, (named_by, new.sample_column))
    for ours, theirs in dict.fromkeys(shared):
        if (naming := by_column.get(ours)) is None:
            continue
        if naming.habit is None:
            return None if ours == named_by else ByName(column=theirs)
        if naming.habit.fits(_typed(new, theirs)):
            return naming.habit.rule.model_copy(update={"column": theirs})
    return None


def _typed(table: Table, column: str) -> list[str]:
    return table.annotations.get(column + AS_TYPED, table.annotations[column]).text
