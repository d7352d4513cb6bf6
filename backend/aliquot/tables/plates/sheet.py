"""Files of plates as one sheet, which the reader takes on from there like any other."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from aliquot.errors import listing
from aliquot.tables.cells.notation import parse_number
from aliquot.tables.formats.source import Source
from aliquot.tables.layouts.sheet import Sheet
from aliquot.tables.notes import quoted, warning
from aliquot.tables.options import FileLayout, ImportOptions
from aliquot.tables.plate_schemas import PlateOptions, PlatesView
from aliquot.tables.plates.finding import PlateFiles
from aliquot.tables.plates.gathering import Gathered, gather
from aliquot.tables.plates.naming import FiledPlate
from aliquot.tables.table import Role, Table


@dataclass
class PlateSheet(Sheet):
    options: ImportOptions
    gathered: Gathered
    layouts: list[FileLayout]
    """One for each of its files."""

    def settle(self, options: ImportOptions) -> ImportOptions:
        """The map says which wells are one sample, so names are not searched for replicates."""
        if options.group_replicates is None:
            return options.model_copy(update={"group_replicates": False})
        return options

    def carry_roles(self, roles: dict[str, Role], columns: Sequence[str]) -> dict[str, Role]:
        """Other reads give other columns. A sensor's role holds for all of its own."""
        known, sensors = {name.casefold() for name in columns}, self.gathered.sensors
        kept = {name: role for name, role in roles.items() if name.strip().casefold() in known}
        carried = {name: roles[sensor] for name, sensor in sensors.items() if sensor in roles}
        if lost := [name for name in roles if name not in kept and name not in sensors.values()]:
            message = "Given a role, but no column with this map, these reads and this signal"
            self.gathered.notes.append(
                warning("lost_roles", f"{message}: {listing(map(quoted, lost))}.")
            )
        return carried | kept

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
        # Whole plates may yet be replicates, which an analysis can tell once it knows the label.
        is_open = self.gathered.are_plates_samples and self.options.group_replicates is None
        return replace(
            table,
            has_settled_samples=table.has_settled_samples and not is_open,
            stated_sensors=stated,
            plates=view.model_copy(update={"plates": plates}),
        )


def plate_sheet(
    found: PlateFiles, source: Source, options: ImportOptions, trained: PlatesView | None
) -> PlateSheet:
    plates = [_without_flags(each, options.missing_values) for each in found.plates]
    former = {name: old for old, name in options.rename.items()}
    roles = {former.get(name, name): role for name, role in options.roles.items()}
    gathered = gather(
        replace(found, plates=plates), options.plate or PlateOptions(), trained, roles
    )
    return PlateSheet(
        source, options, found.layouts[0], gathered.frame, [], gathered, found.layouts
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
