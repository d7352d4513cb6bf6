"""Reading a file of new samples as the analysed table was read, as far as the file allows."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from sqlalchemy.orm import Session

from aliquot.analyses.models import Analysis
from aliquot.chemometrics.data.dataset import prepare
from aliquot.chemometrics.methods.registry import METHODS
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.errors import InputError
from aliquot.experiments.drafts import Draft, DraftFile, inherited_options
from aliquot.experiments.revisions import revision_table
from aliquot.tables.formats.source import Source
from aliquot.tables.infer.derived import inputs
from aliquot.tables.options import Derived, EveryNRows, ImportOptions
from aliquot.tables.reader import Reading, read_new_samples
from aliquot.tables.table import Axis

_MEANING_OF_CELLS = {"missing_values", "below_limit"}


@dataclass(frozen=True)
class NewSamples(Draft):
    """`options` are the user's. The experiment's fill in what those leave open."""

    features: list[str] = field(kw_only=True)
    inherited: ImportOptions = field(kw_only=True)
    sample_column: str | None = field(kw_only=True)
    axis: Axis | None = field(kw_only=True)

    @classmethod
    def for_analysis(
        cls, session: Session, analysis: Analysis, source: Source, options: ImportOptions
    ) -> "NewSamples":
        table = revision_table(session, analysis.revision_id)
        request = AnalysisRequest.model_validate(analysis.request)
        return cls(
            options,
            [DraftFile(source, "table")],
            features=prepare(table, request, METHODS[request.method].task).feature_names,
            inherited=inherited_options(session, analysis.revision_id),
            sample_column=table.sample_column,
            axis=table.axis,
        )

    @cached_property
    def reading(self) -> Reading:
        cells = self.inherited.model_dump(include=_MEANING_OF_CELLS - self.options.model_fields_set)
        cells["percent"] = self.options.percent or self.inherited.percent
        options = self.options.model_copy(update=cells)
        plain = self._read(options)
        if (alike := self._with_same_columns(options, plain)) != options:
            # Blind samples are often named in another way, to which the rules do not apply.
            with suppress(InputError):
                if len((reading := self._read(alike)).errors) <= len(plain.errors):
                    return reading
        return plain

    def _read(self, options: ImportOptions) -> Reading:
        source = self.files[0].source
        return read_new_samples(source.filename, source.content, options, self.features, self.axis)

    def _with_same_columns(self, options: ImportOptions, plain: Reading) -> ImportOptions:
        """With the experiment's built columns and sample column, where the file has their parts."""
        present = {*plain.table.annotations, *(rule.name for rule in options.derived)}
        derived: list[Derived] = []
        for rule in self.inherited.derived:
            # Another file may well have another number of replicates.
            is_portable = not isinstance(rule, EveryNRows) and rule.name not in present
            if is_portable and present.issuperset(inputs(rule)):
                derived.append(rule)
                present.add(rule.name)
        alike = options.model_copy(update={"derived": derived + options.derived})
        if options.sample_column is not None or "sample" in options.roles.values():
            return alike
        chosen = self.inherited.sample_column
        parts = chosen if isinstance(chosen, list) else [self.sample_column or ""]
        if present.issuperset(parts):
            if parts != [plain.table.sample_column]:
                alike.sample_column = parts
            if options.group_replicates is None:
                alike.group_replicates = self.inherited.group_replicates
        return alike
