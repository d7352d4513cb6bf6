"""Reading files of new samples as the analysed table was read, as far as each file allows."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from sqlalchemy.orm import Session

from aliquot.analyses.models import Analysis
from aliquot.chemometrics.data.dataset import prepare
from aliquot.chemometrics.preprocessing.recipe import needed_features
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.chemometrics.schemas.upgrades import load_result
from aliquot.errors import InputError, Problem
from aliquot.experiments.drafts import Draft, DraftFile, inherited_options
from aliquot.experiments.revisions import revision_table
from aliquot.predictions.replicates import inherited_grouping
from aliquot.predictions.stacking import stack_readings
from aliquot.tables.formats.source import Source
from aliquot.tables.infer.derived import inputs
from aliquot.tables.layouts.frame import unique_names
from aliquot.tables.notes import Note
from aliquot.tables.options import Derived, EveryNRows, ImportOptions
from aliquot.tables.reader import Reading, read_new_samples
from aliquot.tables.table import Table

MOST_REFUSALS = 5
_MEANING_OF_CELLS = {"missing_values", "below_limit"}


@dataclass(frozen=True)
class NewSamples(Draft):
    """`options` are the user's. The experiment's fill in what those leave open."""

    features: list[str] = field(kw_only=True)
    needed: list[str] = field(kw_only=True)
    """The other features are read where a file has them."""
    inherited: ImportOptions = field(kw_only=True)
    table: Table = field(kw_only=True)
    """The analysed one."""
    request: AnalysisRequest = field(kw_only=True)

    @classmethod
    def for_analysis(
        cls, session: Session, analysis: Analysis, sources: list[Source], options: ImportOptions
    ) -> "NewSamples":
        table = revision_table(session, analysis.revision_id)
        result = load_result(analysis.result or b"")
        training = prepare(table, result.request, result.task).signals
        return cls(
            options,
            [DraftFile(source, "table") for source in sources],
            features=training.names,
            needed=needed_features(result.request.preprocessing, training, result.model.features),
            inherited=inherited_options(session, analysis.revision_id),
            table=table,
            request=result.request,
        )

    @cached_property
    def reading(self) -> Reading:
        sources = [each.source for each in self.files]
        if len(sources) == 1:
            return self._read_alike(sources[0])
        readings, problems = {}, []
        for name, source in zip(unique_names(s.filename for s in sources), sources, strict=True):
            try:
                readings[name] = self._read_alike(source)
            except InputError as refusal:
                lead = "" if source.filename in str(refusal) else f"{name}: "
                problems.append(
                    Problem(field=refusal.problems[0].field, message=f"{lead}{refusal}")
                )
        if problems:
            raise InputError.of(problems[:MOST_REFUSALS])
        return stack_readings(readings)

    def _notes(self, sent: list[int]) -> list[Note]:
        """The options apply to every file, and so does each fix."""
        return self.reading.notes

    def _read_alike(self, source: Source) -> Reading:
        cells = self.inherited.model_dump(include=_MEANING_OF_CELLS - self.options.model_fields_set)
        cells["percent"] = self.options.percent or self.inherited.percent
        cells["pivot"] = self.options.pivot or self.inherited.pivot
        cells["rename"] = self.inherited.rename | self.options.rename
        options = self.options.model_copy(update=cells)
        plain = self._read(source, options)
        if (alike := self._with_same_columns(options, plain)) != options:
            # Blind samples are often named in another way, to which the rules do not apply.
            with suppress(InputError):
                if len((reading := self._read(source, alike)).errors) <= len(plain.errors):
                    return reading
        return plain

    def _read(self, source: Source, options: ImportOptions) -> Reading:
        return read_new_samples(
            source.filename, source.content, options, self.features, self.table.axis, self.needed
        )

    def _with_same_columns(self, options: ImportOptions, plain: Reading) -> ImportOptions:
        """With the experiment's built columns and samples, where the file has their parts."""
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
        parts = chosen if isinstance(chosen, list) else [self.table.sample_column or ""]
        if present.issuperset(parts):
            if parts != [plain.table.sample_column]:
                alike.sample_column = parts
            if options.group_replicates is None and self.inherited.group_replicates is False:
                alike.group_replicates = False
        if options.group_replicates is None and (
            cut := inherited_grouping(self.table, self.request, plain.table)
        ):
            alike.group_replicates = cut
        return alike
