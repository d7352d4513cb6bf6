"""Grouping new rows, which may be too few for evidence, as the analysed ones were."""

from itertools import islice

from aliquot.chemometrics.data.rows import sample_column
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.tables.groups import is_nested, is_same_grouping
from aliquot.tables.infer.groupings import carry_over
from aliquot.tables.infer.samples import AS_TYPED
from aliquot.tables.options import ByName
from aliquot.tables.table import Table

_MOST_COLUMNS = 30


def inherited_grouping(table: Table, request: AnalysisRequest, new: Table) -> ByName | None:
    """The rule that gave the analysis its samples, if the new table has names that it fits."""
    samples = sample_column(table, request)
    if samples is None or len(set(samples.text)) == table.n_rows:
        return None
    shared = [(name, name) for name in new.annotations if name in table.annotations]
    if table.sample_column and new.sample_column:
        shared.insert(0, (table.sample_column, new.sample_column))
    for ours, theirs in islice(dict.fromkeys(shared), _MOST_COLUMNS):
        names = _typed(table, ours)
        if ours.endswith(AS_TYPED) or not is_nested(names, samples.text):
            continue
        if not is_same_grouping(names, samples.text):
            if rule := carry_over(theirs, names, samples.text, _typed(new, theirs)):
                return rule
        elif ours == table.sample_column:
            return None
        elif ours != request.label_column:
            return ByName(column=theirs)
    return None


def _typed(table: Table, column: str) -> list[str]:
    return table.annotations.get(column + AS_TYPED, table.annotations[column]).text
