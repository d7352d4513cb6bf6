"""Files of plates as one sheet, which the reader takes on from there like any other."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from aliquot.tables.cells.notation import parse_number
from aliquot.tables.formats.source import Source
from aliquot.tables.layouts.sheet import Sheet
from aliquot.tables.options import FileLayout, FileOptions, ImportOptions
from aliquot.tables.plate_schemas import PlateOptions, PlatesView
from aliquot.tables.plates.finding import FileContent, find_plate_files
from aliquot.tables.plates.gathering import Gathered, gather
from aliquot.tables.plates.naming import FiledPlate
from aliquot.tables.table import Table


@dataclass
class PlateSheet(Sheet):
    gathered: Gathered
    layouts: list[FileLayout]
    """One for each of its files."""

    def settle(self, options: ImportOptions) -> ImportOptions:
        """A map says which wells are one sample. Only whole plates may be replicates by name."""
        if options.group_replicates is None and not self.gathered.are_plates_samples:
            return options.model_copy(update={"group_replicates": False})
        return options

    def attach(self, table: Table, former_names: dict[str, str]) -> Table:
        """The table with its sensors and plates, once its samples have their final names."""
        view, sensors, names = self.gathered.view, self.gathered.sensors, table.sample_names
        plates = [
            plate.model_copy(
                update={"samples": {w: names[row] for w, row in plate.table_rows.items()}}
            )
            for plate in view.plates
        ]
        stated = {n: s for n in table.feature_names if (s := sensors.get(former_names.get(n, n)))}
        return replace(
            table, stated_sensors=stated, plates=view.model_copy(update={"plates": plates})
        )


def read_plates(
    files: Sequence[tuple[Source, FileOptions]],
    first: FileContent,
    options: ImportOptions,
    trained: PlatesView | None = None,
) -> PlateSheet | None:
    """None if the files hold no plates. `first` is the first of them, opened.

    `trained` are the plates behind a model, whose map and formula fill in what is not said.
    """
    if not (found := find_plate_files(files, first, is_expected=options.plate is not None)):
        return None
    found = replace(
        found, plates=[_without_flags(each, options.missing_values) for each in found.plates]
    )
    gathered = gather(found, options.plate or PlateOptions(), trained)
    notes = [note.model_copy(update={"file": None}) for note in gathered.notes]
    return PlateSheet(
        files[0][0], options, found.layouts[0], gathered.frame, notes, gathered, found.layouts
    )


def _without_flags(filed: FiledPlate, spellings: Sequence[str]) -> FiledPlate:
    """A number such as -999 stands for no reading, and must not reach the formula."""
    if not (flags := [x for text in spellings if (x := parse_number(text)) is not None]):
        return filed
    reads = [
        replace(read, values=np.where(np.isin(read.values, flags), np.nan, read.values))
        for read in filed.plate.reads
    ]
    return replace(filed, plate=replace(filed.plate, reads=reads))
