"""Groupings of a table's rows that a search found, and the words that show them."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from aliquot.errors import listing
from aliquot.tables.groups import codes_of
from aliquot.tables.infer.groupings import sample_names
from aliquot.tables.infer.likeness import SUGGESTIVE, Evidence
from aliquot.tables.notes import quoted
from aliquot.tables.options import ByName, Grouping, Recordings
from aliquot.tables.table import Table


@dataclass(frozen=True, eq=False)
class Level:
    """A grouping of a table's rows, with the words that show it to the user."""

    table: Table
    rule: Grouping
    evidence: Evidence = field(default_factory=Evidence)

    @cached_property
    def names(self) -> list[str]:
        """The sample of each row. The table's own samples are never split."""
        table = self.table
        found = sample_names(self.rule, table.annotations, table.n_rows)
        if table.sample_column is None:
            return [name or f"Row {row + 1}" for row, name in enumerate(found)]
        first: dict[str, str] = {}
        pairs = zip(table.sample_names, found, strict=True)
        return [first.setdefault(own, name or own) for own, name in pairs]

    @property
    def n_samples(self) -> int:
        return len(set(self.names))

    @property
    def members(self) -> str:
        """Such as `"oil3_a", "oil3_b"`, or `rows 1 to 300`."""
        rule, codes = self.rule, codes_of(self.names)
        if not isinstance(rule, ByName):
            return f"rows 1 to {np.count_nonzero(codes == 0):,}"
        typed = self.table.annotations[rule.column].text
        firsts = np.unique(codes, return_index=True)[1][codes]
        row = next((row for row, first in enumerate(firsts) if typed[row] != typed[first]), None)
        if row is None or rule == ByName(column=rule.column):
            return f"the rows that share a value of {quoted(rule.column)}"
        own = dict.fromkeys(typed[each] for each in np.flatnonzero(codes == codes[row]))
        return listing(map(quoted, own), 3)

    @property
    def reason(self) -> str:
        """A sentence after a space, or nothing."""
        if isinstance(self.rule, Recordings):
            return " They are consecutive readings of one recording."
        if self.evidence.surprise < SUGGESTIVE:
            return ""
        share, chance = self.evidence.share, self.evidence.chance
        return (
            f" The nearest neighbour lies in the same group in {share:.0%} of cases, against "
            f"{chance:.0%} by chance."
        )

    @property
    def question(self) -> str:
        return (
            f"Are these separate samples, or repeated measurements of one: {self.members}? If "
            f"repeated, the table holds {self.n_samples:,} samples, and cross-validation that "
            "parts them is too optimistic."
        )

    @property
    def remark(self) -> str:
        return (
            f"The samples lie in {self.n_samples:,} wider groups of like rows, such "
            f"as {self.members}.{self.reason}"
        )


@dataclass(frozen=True)
class Finding:
    grouped: Level | None = None
    question: Level | None = None
    """May be replicates, but neither names nor measurements can tell."""
    others: tuple[Level, ...] = ()
    """Further levels that the measurements confirm, such as spots in specimens."""
