"""Reading files of new samples as the analysed table was read, as far as each file allows."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress

import numpy as np
from sqlalchemy.orm import Session

from aliquot.analyses.models import Analysis
from aliquot.chemometrics.data.dataset import prepare
from aliquot.chemometrics.descriptive.registry import find_offer
from aliquot.chemometrics.preprocessing.recipe import needed_features
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.chemometrics.schemas.upgrades import load_result
from aliquot.errors import InputError
from aliquot.experiments.drafts import MOST_REFUSALS, Draft, draft_files, inherited_options
from aliquot.experiments.revisions import revision_table
from aliquot.predictions.replicates import inherited_grouping
from aliquot.predictions.stacking import stack_readings
from aliquot.tables.combine.aligning import Spectrum
from aliquot.tables.combine.append import holds_only_spectra
from aliquot.tables.combine.further import Further, Unread
from aliquot.tables.combine.kinds import Look
from aliquot.tables.combine.plate_files import read_new_plates
from aliquot.tables.combine.sorting import sort_files
from aliquot.tables.formats.source import Source
from aliquot.tables.infer.colour_columns import colour_sources, with_colour_features
from aliquot.tables.infer.derived import inputs
from aliquot.tables.layouts.sheet import Sheet
from aliquot.tables.options import Derived, EveryNRows, ImportOptions
from aliquot.tables.reader import Reading, read_new_samples
from aliquot.tables.table import Table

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
        task = find_offer(result.request.method).label_task(table, result.request.label_column)
        data = prepare(table, result.request, task)
        training = data.signals
        needed = needed_features(result.request.preprocessing, training, result.model.features)
        sparse = set(data.sparse)
        found = sort_files(sources, options, training.names)
        return cls(
            options,
            draft_files(found, None),
            remarks=found.notes,
            features=training.names,
            needed=[name for name in needed if name not in sparse],
            inherited=inherited_options(session, analysis.revision_id),
            table=table,
            request=result.request,
        )

    @cached_property
    def reading(self) -> Reading:
        if not self.table.plates and (photo := self.inherited.photo) and photo.colour != ["rgb"]:
            plain = replace(
                self,
                features=colour_sources(self.table, self.features),
                needed=colour_sources(self.table, self.needed),
                inherited=self.inherited.model_copy(update={"photo": None}),
            ).reading
            table = with_colour_features(plain.table, photo.colour, self.features)
            return replace(plain, table=table)
        cells = self.inherited.model_dump(include=_MEANING_OF_CELLS - self.options.model_fields_set)
        cells["percent"] = self.options.percent or self.inherited.percent
        cells["pivot"] = self.options.pivot or self.inherited.pivot
        cells["rename"] = self.inherited.rename | self.options.rename
        options = self.options.model_copy(update=cells)
        files = [(each.source, options) for each in self.files if each.use != "join"]
        if plates := read_new_plates(files, options, self.table.plates, self.needed):
            return self._read_alike([plates], plates.settle(options))
        sheets = self._further(options).read(files)
        unread = [sheet.named_problem for sheet in sheets if isinstance(sheet, Unread)]
        if len(unread) == len(sheets):
            raise InputError.of(unread[:MOST_REFUSALS])
        read = [sheet for sheet in sheets if not isinstance(sheet, Unread)]
        is_joined = len(sheets) < len(self.files)
        if len(sheets) == 1 or is_joined or all(map(holds_only_spectra, read)):
            return self._read_alike(sheets, options)
        # Tables are made by people, and each may name its samples in its own way.
        return stack_readings(
            [(s, None if isinstance(s, Unread) else self._read_alike([s], options)) for s in sheets]
        )

    def _further(self, options: ImportOptions) -> Further:
        further = Further(self.features, aliases=options.rename, needed=self.needed)
        if axis := self.table.axis:
            is_used = np.isin(self.table.feature_names, self.features)
            points = list(compress(self.table.feature_names, is_used))
            axis = replace(axis, positions=axis.positions[is_used])
            look = Look.of(self.table.features[:: 1 + self.table.n_rows // 200, is_used])
            further.spectrum, further.quantity = Spectrum(points, axis, look), axis.quantity
        return further

    def _read_alike(self, sheets: list[Sheet], options: ImportOptions) -> Reading:
        joined = [(f.source, f.options) for f in self.files if f.use == "join" and f.options]
        plain = read_new_samples(sheets, options, self.features, joined)
        if (alike := self._with_same_columns(options, plain)) != options:
            # Blind samples are often named in another way, to which the rules do not apply.
            with suppress(InputError):
                reading = read_new_samples(sheets, alike, self.features, joined)
                if len(reading.errors) <= len(plain.errors):
                    return reading
        return plain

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
