"""How the analysed table was read, as far as new files must follow it. It holds no rows."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from aliquot.chemometrics.archive import Archive, Array
from aliquot.chemometrics.data.dataset import prepare
from aliquot.chemometrics.descriptive.registry import find_offer
from aliquot.chemometrics.preprocessing.recipe import needed_features
from aliquot.chemometrics.schemas.result import AnalysisResult
from aliquot.portable.replicates import Naming, find_namings
from aliquot.tables.combine.aligning import Spectrum
from aliquot.tables.combine.kinds import Look
from aliquot.tables.infer.colour_columns import colour_sources
from aliquot.tables.options import FileLayout, ImportOptions
from aliquot.tables.plate_schemas import ROLE, SENSOR, PlateMap, PlatesView
from aliquot.tables.table import Axis, Quantity, Table

_FOLLOWED = ("missing_values", "below_limit", "percent", "pivot", "rename", "derived", "trace")


@dataclass(frozen=True, eq=False)
class Spectra:
    positions: Array
    name: str
    unit: str | None
    quantity: Quantity | None
    mean: Array
    levels: Array
    """The median and a high value. With the mean, they tell the kind of value."""


@dataclass(frozen=True)
class Colours:
    """The columns of red, green and blue from which the features are worked out."""

    features: list[str]
    needed: list[str]


@dataclass(frozen=True, eq=False)
class Intake:
    features: list[str]
    needed: list[str]
    """The other features are read where a file has them."""
    options: ImportOptions
    sample_column: str | None
    namings: list[Naming]
    spectra: Spectra | None
    plates: PlatesView | None
    """Their map, reads and formula."""
    colours: Colours | None

    @property
    def spectrum(self) -> Spectrum | None:
        if (own := self.spectra) is None:
            return None
        axis = Axis(own.positions, own.name, own.unit, own.quantity)
        return Spectrum(self.features, axis, Look(own.mean, *own.levels.tolist()))

    def without_names(self) -> "Intake":
        """A plate map then calls each sample after its first well."""
        if self.plates is None:
            return self
        plates = self.plates.model_copy(deep=True)
        for each in filter(None, [plates.options.map, *(m.map for m in plates.options.maps)]):
            _name_by_well(each)
        return replace(self, plates=plates)


INTAKES = Archive(Intake, b"ALIQUOT-INTAKE")


def settled_options(
    options: ImportOptions, first: FileLayout, former_names: Mapping[str, str]
) -> ImportOptions:
    """A table's options, with the scale, the pivot, the trace and the names that were found."""
    rename = {former: name for name, former in former_names.items()}
    found = {"percent": first.percent or options.percent, "pivot": first.pivot, "rename": rename}
    return options.model_copy(update=found | {"trace": first.trace or options.trace})


def intake_of(table: Table, result: AnalysisResult, options: ImportOptions) -> Intake:
    """`options` are the table's `settled_options`."""
    request = result.model_request
    data = prepare(
        table, request, find_offer(request.method).label_task(table, request.label_column)
    )
    features, sparse = data.signals.names, set(data.sparse)
    needed = needed_features(request.preprocessing, data.signals, result.model.features)
    needed = [name for name in needed if name not in sparse]
    followed = {name: getattr(options, name) for name in _FOLLOWED}
    if isinstance(options.sample_column, list):
        followed["sample_column"] = options.sample_column
    if options.group_replicates is False:
        followed["group_replicates"] = False
    colours = None
    if not table.plates and options.photo and options.photo.colour != ["rgb"]:
        followed["photo"] = {"colour": options.photo.colour}
        colours = Colours(colour_sources(table, features), colour_sources(table, needed))
    return Intake(
        features=features,
        needed=needed,
        options=ImportOptions(**followed),
        sample_column=table.sample_column,
        namings=find_namings(table, request),
        spectra=_spectra(table, features),
        plates=table.plates and _procedure(table.plates),
        colours=colours,
    )


def _spectra(table: Table, features: list[str]) -> Spectra | None:
    if (axis := table.axis) is None:
        return None
    column_of = {name: column for column, name in enumerate(table.feature_names)}
    columns = [column_of[name] for name in features]
    look = Look.of(table.features[:: 1 + table.n_rows // 200, columns])
    levels = np.array([look.median, look.highest])
    return Spectra(axis.positions[columns], axis.name, axis.unit, axis.quantity, look.mean, levels)


def _procedure(view: PlatesView) -> PlatesView:
    """Without the readings, and without what was said of particular plates."""
    options = view.options.model_copy(
        update={
            "maps": [each.model_copy(update={"plates": []}) for each in view.options.maps],
            "series": view.options.series and [[]],
            "left_out": [],
        }
    )
    photo = view.photo_options and view.photo_options.model_copy(
        update={"rows": view.photos[0].rows, "columns": view.photos[0].columns, "pictures": {}}
    )
    return PlatesView(
        plates=[],
        reads=view.reads,
        maps=[],
        sensors=view.sensors,
        options=options,
        name_parts=[""] * len(view.name_parts),
        formula=view.formula,
        worked=None,
        method="",
        photo_options=photo,
    )


def _name_by_well(plate_map: PlateMap) -> None:
    for name, cells in plate_map.variables.items():
        if name not in (SENSOR, ROLE):
            firsts: dict[str, str] = {}
            cells.update({well: firsts.setdefault(text, well) for well, text in cells.items()})
