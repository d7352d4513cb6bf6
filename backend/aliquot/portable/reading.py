"""Reading files of new samples as the analysed table was read, as far as each file allows."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from aliquot.errors import InputError
from aliquot.portable.intake import Intake
from aliquot.portable.replicates import inherited_grouping
from aliquot.portable.stacking import stack_readings
from aliquot.tables.combine.append import holds_only_spectra
from aliquot.tables.combine.further import Further, Unread
from aliquot.tables.combine.plate_files import read_new_plates
from aliquot.tables.combine.sorting import Sorted, sort_files
from aliquot.tables.formats.source import Source
from aliquot.tables.infer.colour_columns import with_colour_features
from aliquot.tables.infer.derived import inputs
from aliquot.tables.layouts.sheet import Sheet
from aliquot.tables.limits import MOST_REFUSALS
from aliquot.tables.options import Derived, EveryNRows, ImportOptions
from aliquot.tables.reader import Reading, read_new_samples

_MEANING_OF_CELLS = {"missing_values", "below_limit", "trace"}


@dataclass(frozen=True)
class NewFiles:
    intake: Intake
    files: Sorted
    options: ImportOptions
    """The user's. The model's fill in what those leave open."""

    @classmethod
    def of(cls, intake: Intake, sources: list[Source], options: ImportOptions) -> "NewFiles":
        return cls(intake, sort_files(sources, options, intake.features), options)

    @cached_property
    def reading(self) -> Reading:
        return self.read()

    def read(self) -> Reading:
        intake, inherited = self.intake, self.intake.options
        if intake.colours and inherited.photo:
            plain = replace(intake, colours=None, spectra=None, **vars(intake.colours))
            reading = replace(self, intake=plain).read()
            table = with_colour_features(reading.table, inherited.photo.colour, intake.features)
            return replace(reading, table=table)
        cells = inherited.model_dump(include=_MEANING_OF_CELLS - self.options.model_fields_set)
        cells["percent"] = self.options.percent or inherited.percent
        cells["pivot"] = self.options.pivot or inherited.pivot
        cells["rename"] = inherited.rename | self.options.rename
        options = self.options.model_copy(update=cells)
        files = [(source, options) for source in self.files.measurements]
        if plates := read_new_plates(files, options, intake.plates, intake.needed):
            return self._read_alike([plates], plates.settle(options))
        further = Further(intake.features, aliases=options.rename, needed=intake.needed)
        if spectrum := intake.spectrum:
            further.spectrum, further.quantity = spectrum, spectrum.axis.quantity
        sheets = further.read(files)
        unread = [sheet.named_problem for sheet in sheets if isinstance(sheet, Unread)]
        if len(unread) == len(sheets):
            raise InputError.of(unread[:MOST_REFUSALS])
        read = [sheet for sheet in sheets if not isinstance(sheet, Unread)]
        if len(sheets) == 1 or self.files.references or all(map(holds_only_spectra, read)):
            return self._read_alike(sheets, options)
        # Tables are made by people, and each may name its samples in its own way.
        return stack_readings(
            [(s, None if isinstance(s, Unread) else self._read_alike([s], options)) for s in sheets]
        )

    def _read_alike(self, sheets: list[Sheet], options: ImportOptions) -> Reading:
        features, joined = self.intake.features, self.files.references
        plain = read_new_samples(sheets, options, features, joined)
        if (alike := self._with_same_columns(options, plain)) != options:
            # Blind samples are often named in another way, to which the rules do not apply.
            with suppress(InputError):
                reading = read_new_samples(sheets, alike, features, joined)
                if len(reading.errors) <= len(plain.errors):
                    return reading
        return plain

    def _with_same_columns(self, options: ImportOptions, plain: Reading) -> ImportOptions:
        """With the experiment's built columns and samples, where the file has their parts."""
        intake, inherited = self.intake, self.intake.options
        present = {*plain.table.annotations, *(rule.name for rule in options.derived)}
        derived: list[Derived] = []
        for rule in inherited.derived:
            # Another file may well have another number of replicates.
            is_portable = not isinstance(rule, EveryNRows) and rule.name not in present
            if is_portable and present.issuperset(inputs(rule)):
                derived.append(rule)
                present.add(rule.name)
        alike = options.model_copy(update={"derived": derived + options.derived})
        if options.sample_column is not None or "sample" in options.roles.values():
            return alike
        chosen = inherited.sample_column
        parts = chosen if isinstance(chosen, list) else [intake.sample_column or ""]
        if present.issuperset(parts):
            if parts != [plain.table.sample_column]:
                alike.sample_column = parts
            if options.group_replicates is None and inherited.group_replicates is False:
                alike.group_replicates = False
        if options.group_replicates is None and (
            cut := inherited_grouping(intake.namings, intake.sample_column, plain.table)
        ):
            alike.group_replicates = cut
        return alike
