"""Replicates that no column declares. Names and columns propose groups; measurements confirm.

Grouping independent rows costs little, and splitting replicates ruins the answer. So rows are
grouped where the evidence is clear, and where it cannot decide, the user is asked.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Literal

import numpy as np

from aliquot.tables import vocabulary
from aliquot.tables.groups import (
    MAX_REPLICATES,
    MIN_UNNAMED_SAMPLES,
    codes_of,
    is_amount,
    is_nested,
)
from aliquot.tables.infer.columns import annotation_of
from aliquot.tables.infer.groupings import Cut, propose_cuts, stems
from aliquot.tables.infer.levels import Finding, Level
from aliquot.tables.infer.likeness import (
    CLEAR,
    HINT,
    SUGGESTIVE,
    Evidence,
    Indices,
    Likeness,
    Neighbours,
    examined,
)
from aliquot.tables.infer.recordings import find_recordings
from aliquot.tables.options import Blocks, ByName, Grouping
from aliquot.tables.table import Table

MANY_GROUPS = 5
OVERWHELMING_SHARE = 0.75
_MOST_COLUMNS = 30
_MOST_NAME_COLUMNS = 3

Verdict = Literal["group", "ask", "show"]


@dataclass(frozen=True)
class Label:
    column: str
    is_quantity: bool
    is_chosen: bool = False
    """By the user, rather than guessed at import."""


def find_replicates(table: Table, rows: Indices, label: Label | None) -> Finding:
    """Climbs from the table's samples to the widest groups that may be trusted."""
    if len(rows) < 2 or not table.feature_names:
        return Finding()
    search = _Search(table, rows, label)
    climbed: list[Level] = []
    while (found := search.next_levels()).get("group"):
        climbed.append(found["group"])
    question = found.get("ask")
    if not search.had_replicates and label and label.column in table.annotations:
        is_plain = table.sample_column is None or not re.search(r"[^\W\d_]{2}", search.names[0])
        if is_plain or not climbed:
            firsts = rows
            if climbed:
                firsts = np.sort(rows[np.unique(codes_of(climbed[-1].names)[rows], True)[1]])
            if recordings := find_recordings(table, firsts, label.column):
                if recordings[1] and is_plain:
                    return Finding(Level(table, recordings[0]))
                question = question or Level(table, recordings[0])
    others = (*climbed[:-1], *filter(None, [found.get("show")]))
    return Finding(climbed[-1], None, others) if climbed else Finding(None, question, others)


@dataclass(frozen=True)
class _Proposal:
    rule: Grouping
    groups: Indices
    cut: Cut | None = None
    is_numbered: bool = False
    """The groups are called `oil1`, `oil2`, as specimens are and classes seldom."""


class _Search:
    """Every array has an entry per examined row."""

    def __init__(self, table: Table, rows: Indices, label: Label | None) -> None:
        self._table, self._rows, self._label = table, examined(rows), label
        column = table.sample_column
        self.names = self._text(column) if column else [str(row) for row in self._rows]
        self._samples = codes_of(self.names)
        self.had_replicates = self._has_replicates
        self._is_first = True
        self._values = codes_of(self._text(label.column)) if label else 0 * self._samples
        # Leaving out a whole value of a quantity is a fair test; leaving out a class is none.
        has_many_values = self._values.max() + 1 >= MANY_GROUPS
        self._is_quantity = bool(label and label.is_quantity and has_many_values)
        self._classes = 0 * self._values if self._is_quantity else self._values
        self._likeness = Likeness(table.features, self._rows)
        self._proposals = list(self._propose())

    def _text(self, column: str) -> list[str]:
        text = self._table.column(column).text
        return [text[row] for row in self._rows.tolist()]

    @property
    def _has_replicates(self) -> bool:
        return bool(self._samples.max() < len(self._samples) / 2)

    @cached_property
    def _has_own_references(self) -> bool:
        """Whether each row was assayed by itself, as replicates are not."""
        return any(
            column.numbers is not None
            and (column.numbers[self._rows] % 1 > 0).any()
            and len(set(self._text(name))) > 0.9 * len(self._rows)
            and not (name in vocabulary.BOOKKEEPING or name in vocabulary.CLOCK)
            for name, column in islice(self._table.annotations.items(), _MOST_COLUMNS)
        )

    def _propose(self) -> Iterator[_Proposal]:
        table, named = self._table, list(filter(None, [self._table.sample_column]))
        for name in islice(table.annotations, _MOST_COLUMNS):
            if name == table.sample_column or (self._label and name == self._label.column):
                continue
            text = self._text(name)
            if len(set(text)) < len(text):
                own = [cell or row for row, cell in enumerate(text)]
                yield _Proposal(ByName(column=name), codes_of(own))
            is_name = table.annotations[name].numbers is None and name not in vocabulary.BOOKKEEPING
            if is_name and all(text) and len(set(text)) > len(text) / 2 and not self.had_replicates:
                named.append(name)
        for name in named[:_MOST_NAME_COLUMNS]:
            text = self._text(name)
            for cut in propose_cuts(name, text):
                found = stems(text, cut.rule)
                words = {re.sub(r"\d+", "", stem) for stem in set(found)}
                is_own, is_numbered = name == table.sample_column, len(words) * 2 <= len(set(found))
                yield _Proposal(cut.rule, codes_of(found), cut if is_own else None, is_numbered)
        if self._label and not self.had_replicates:
            if self._holds_standards(self._label):
                yield _Proposal(ByName(column=self._label.column), self._values)
            for n in range(2, MAX_REPLICATES + 1):
                if table.n_rows % n == 0:
                    yield _Proposal(Blocks(n=n), codes_of((self._rows // n).tolist()))

    def _holds_standards(self, label: Label) -> bool:
        """Whether the label is an amount, and nearly every level of it was read a few times."""
        if not (label.is_chosen and self._is_quantity and label.column in self._table.annotations):
            return False
        sizes = np.bincount(self._values)
        is_read_again = np.mean((sizes > 1) & (sizes <= MAX_REPLICATES)) >= 0.8
        # Only these rows: a `QC` among the others makes the whole column text.
        return bool(is_read_again) and is_amount(
            label.column, annotation_of(self._text(label.column))
        )

    def next_levels(self) -> dict[Verdict, Level]:
        """The best proposal for each verdict. One to group by becomes the samples."""
        neighbours = Neighbours(self._likeness, self._samples, self._classes)
        in_level, judged = Neighbours(self._likeness, self._samples, self._values), []
        for each in self._proposals:
            is_wider = each.groups.max() < self._samples.max()
            if not is_wider or not is_nested(self._samples.tolist(), each.groups.tolist()):
                continue
            if each.cut and self._is_lopsided(each.groups, MAX_REPLICATES):
                continue
            is_pure = self._is_pure(each.groups)
            if not is_pure and not (each.cut and each.cut.counts):
                continue
            # Blocks that divide the levels of an amount are alike for their level alone.
            divides = self._is_quantity and each.groups.max() + 1 >= 2 * (self._values.max() + 1)
            is_in_level = divides and isinstance(each.rule, Blocks)
            evidence = (in_level if is_in_level else neighbours).weigh(each.groups)
            if verdict := self._judge(each, evidence, is_pure):
                strength = evidence.surprise if evidence.surprise >= CLEAR else 0
                rank = strength, bool(each.cut), each.groups.max()
                judged.append((rank, verdict, each, evidence))
        found: dict[Verdict, Level] = {}
        for _, verdict, each, evidence in sorted(judged, key=lambda j: j[0], reverse=True):
            if verdict == "group" and verdict not in found:
                self._samples, self._is_first = each.groups, False
            found.setdefault(verdict, Level(self._table, each.rule, evidence))
        return found

    def _is_lopsided(self, groups: Indices, most: int) -> bool:
        """A cut that lumps many samples and leaves most alone took the number of the shorter
        names: `HU_017` beside `HU_022_b2`."""
        sizes = np.bincount(groups[np.unique(self._samples, return_index=True)[1]])
        return bool(np.median(sizes) == 1 and sizes.max() > most)

    def _is_pure(self, groups: Indices) -> bool:
        """Whether the groups nest in the label, but for a slip or two."""
        firsts = np.unique(groups, return_index=True)[1]
        is_mixed = np.isin(groups, groups[self._values != self._values[firsts][groups]])
        return bool(is_mixed.sum() <= 0.15 * np.count_nonzero(np.bincount(groups)[groups] > 1))

    def _judge(self, proposal: _Proposal, evidence: Evidence, is_pure: bool) -> Verdict | None:
        groups, cut = proposal.groups, proposal.cut or Cut(ByName(column="-"))
        n_groups = groups.max() + 1
        is_small = np.median(np.bincount(groups)) <= MAX_REPLICATES
        is_label = is_pure and self._label is not None and n_groups <= self._values.max() + 1
        is_alike = evidence.surprise >= (SUGGESTIVE if cut.counts else CLEAR) and (
            evidence.share >= min(1.5 * evidence.chance, (1 + evidence.chance) / 2)
        )
        if isinstance(proposal.rule, Blocks):
            if not is_alike or is_label or not self._is_first:
                return None
            if self._likeness.step_ratio(groups, self._classes) > 0.5:
                return None  # A smooth series is alike across the blocks' borders too.
            # Rows of one concentration are alike, whether they are replicates or not.
            amounts = self._other_amounts.values()
            follows = any(is_nested(groups.tolist(), text) for text in amounts)
            return "ask" if follows or self._is_dilution_series else "group"
        if self._has_replicates or not self._is_first:
            if not is_alike or not is_pure or is_label:
                return None
            # Twenty numbered soils of one site are specimens, not repeats of the site.
            are_few = self._samples.max() + 1 <= MAX_REPLICATES * n_groups
            return "group" if cut.counts and are_few and self._can_validate(groups) else "show"
        if self._label and proposal.rule == ByName(column=self._label.column):
            # Rows with names of their own may well be separate preparations.
            return ("ask" if self._table.sample_column else "group") if is_alike else None
        if cut.is_declared:
            # Were `B_repeat_1` to `_10` one sample, the class would have no other to test on.
            return "ask" if is_label and not self._is_quantity else "group"
        is_series = cut.counts and n_groups > 1 and (is_small or n_groups >= MANY_GROUPS)
        if is_label and not self._is_quantity:
            return "ask" if is_series else None
        if self._label is None:  # Then a few groups may as well be the classes.
            fewest = MANY_GROUPS if cut.counts else MIN_UNNAMED_SAMPLES
            is_plausible = (n_groups >= fewest and is_small) or proposal.is_numbered
            is_plausible &= proposal.cut is not None and (cut.counts or n_groups >= fewest)
        elif is_pure:
            is_plausible = self._can_validate(groups)
        else:  # Before and after on one subject; but replicates share their reference value.
            is_plausible = n_groups >= MANY_GROUPS and is_small and not self._is_quantity
        if not cut.counts and evidence.share < OVERWHELMING_SHARE and self._has_own_references:
            is_plausible = False
        # Dozens of rows that share a site or a date are somewhat alike without being replicates.
        is_large = (largest := np.bincount(groups).max()) > 2 * MAX_REPLICATES
        is_odd = (is_large and not proposal.cut) or self._is_lopsided(groups, MAX_REPLICATES // 2)
        is_odd &= evidence.share < OVERWHELMING_SHARE
        is_suffix = is_series and cut.is_suffix
        if is_plausible and (is_alike or (is_suffix and (is_small or self._label))):
            return "ask" if is_odd or (is_large and largest > len(groups) / 2) else "group"
        is_in_class = self._label is not None and is_pure
        # Few rows cannot prove that replicates are alike, and yet a model profits from them.
        is_leaning = (
            is_in_class and is_small and (cut.counts or evidence.share > 1.5 * evidence.chance)
        )
        is_hinted = is_plausible and proposal.cut and (is_leaning or evidence.surprise >= HINT)
        is_doubtful = is_series or is_in_class
        # Only a doubt is dropped: one subject at several doses is alike, and was grouped above.
        if is_label and self._is_quantity and self._crosses_an_amount(groups):
            return None
        return "ask" if is_suffix or is_hinted or (is_alike and is_doubtful) else None

    def _crosses_an_amount(self, groups: Indices) -> bool:
        """Mixtures with the same amount of one thing, and each level of another, are no repeats."""
        levels = (
            text for text in self._other_amounts.values() if len(set(text)) <= len(groups) / 3
        )
        return any(len(set(zip(groups, text, strict=True))) == len(groups) for text in levels)

    @cached_property
    def _is_dilution_series(self) -> bool:
        """Whether the rows of each label run through the levels of an amount.

        Its gaps part it into stretches that look like replicates.
        """
        for name in filter(vocabulary.names_an_amount, self._other_amounts):
            text = self._other_amounts[name]
            if (levels := annotation_of(text).numbers) is None:  # As with `<0.1`.
                continue
            steps = np.sign(np.diff(levels))[np.diff(self._values) == 0]
            if len(set(text)) <= len(text) / 3 and abs(steps.sum()) == len(steps):
                return True
        return False

    @cached_property
    def _other_amounts(self) -> dict[str, list[str]]:
        label, columns = self._label, islice(self._table.annotations.items(), _MOST_COLUMNS)
        return {
            n: self._text(n) for n, c in columns if label and n != label.column and is_amount(n, c)
        }

    def _can_validate(self, groups: Indices) -> bool:
        """Whether the label is known, and at least half its classes hold several groups."""
        per_class = np.bincount(self._classes[np.unique(groups, return_index=True)[1]])
        return self._label is not None and bool(np.mean(per_class > 1) >= 0.5)
