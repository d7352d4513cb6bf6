"""The rows and features that an experiment was stored with, to which a new reading is held."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from aliquot.errors import listing
from aliquot.experiments.schemas import RevisionRecord
from aliquot.phrases import count
from aliquot.tables.infer.building import SAME_IN_REPLICATES
from aliquot.tables.infer.giveaways import CUT_FROM_IT
from aliquot.tables.notes import quoted
from aliquot.tables.reader import Reading


@dataclass(frozen=True)
class StoredShape:
    """Columns go by their names in the file. Those whose role the user has set are in neither."""

    features: frozenset[str] = frozenset()
    set_aside: Mapping[str, str] = field(default_factory=dict)
    """The columns of numbers that were no features, and why."""
    n_rows: Mapping[frozenset[str], int] = field(default_factory=dict)
    """By the ids of the files that gave them. Release 0.1.0 counted only all files together."""

    @classmethod
    def of(cls, record: RevisionRecord) -> "StoredShape":
        proposed = {
            column.former_name or column.name: column
            for column in record.summary.columns
            if not {column.name, column.former_name} & record.options.roles.keys()
        }
        # What a label was cut from is a feature again once the label has gone.
        set_aside = {
            name: column.reason
            for name, column in proposed.items()
            if column.role != "feature" and column.numeric and column.reason
            if not column.reason.endswith(CUT_FROM_IT)
        }
        stacked = frozenset(each.id for each in record.files if each.use != "join")
        sizes = {frozenset([f.id]): f.n_rows for f in record.files if f.n_rows is not None}
        features = frozenset(name for name, column in proposed.items() if column.role == "feature")
        return cls(features, set_aside, sizes or {stacked: record.summary.n_rows})

    def regrouped(self) -> "StoredShape":
        """Without what followed from the former samples."""
        kept = {name: why for name, why in self.set_aside.items() if why != SAME_IN_REPLICATES}
        return replace(self, set_aside=kept)

    def other_rows(self, file_ids: Sequence[str], reading: Reading) -> dict[frozenset[str], int]:
        """How many rows some files give, where that is not what they gave."""
        sizes = dict(zip(file_ids, reading.rows_per_file, strict=False))
        found = {
            ids: sum(map(sizes.__getitem__, ids)) for ids in self.n_rows if ids <= sizes.keys()
        }
        return {ids: n for ids, n in found.items() if n != self.n_rows[ids]}

    def differences(self, file_ids: Sequence[str], reading: Reading) -> list[str]:
        table, found = reading.table, []
        if other := self.other_rows(file_ids, reading):
            stored = sum(self.n_rows[ids] for ids in other)
            found.append(f"{count(sum(other.values()), 'row')} in place of {stored:,}")
        names = {reading.former_names.get(name, name) for name in table.column_names}
        lost = sorted(self.features - names)
        # A further spectrum cuts the axis, and a plate's features follow from its formula.
        is_cut = table.axis and len(reading.rows_per_file) > 1 and len(lost) < len(self.features)
        has_all_files = self.n_rows and all(ids.issubset(file_ids) for ids in self.n_rows)
        if lost and reading.rows_per_file and has_all_files and not is_cut:
            found.append(f"no feature {listing(map(quoted, lost), 3)}")
        return found
