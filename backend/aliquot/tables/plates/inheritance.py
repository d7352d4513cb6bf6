"""New plates are read as those were that a model was made from."""

from aliquot.tables.notes import Note, warning
from aliquot.tables.plate_schemas import ROLE, SAMPLE, SENSOR, PlateMap, PlateOptions, PlatesView
from aliquot.tables.plates.finding import PlateFiles
from aliquot.tables.plates.naming import name_parts

_FORMULA = ("background", "signal", "reference", "combine", "kinetics")


def _layout(plate_map: PlateMap) -> object:
    """Where the sensors, blanks and samples lie, whatever the samples are called."""
    variables = plate_map.variables
    naming = [SAMPLE] if variables.get(SAMPLE) else sorted(variables.keys() - {SENSOR, ROLE})
    firsts: dict[object, str] = {}
    return tuple(
        (
            well,
            *(variables.get(name, {}).get(well) for name in (SENSOR, ROLE)),
            firsts.setdefault(tuple(variables[name].get(well) for name in naming), well),
        )
        for well in sorted({well for cells in variables.values() for well in cells})
    )


def inherit(
    sent: PlateOptions, files: PlateFiles, trained: PlatesView
) -> tuple[PlateOptions, list[Note]]:
    """What was said of particular plates, such as wells to leave out, stays behind."""
    stored = trained.options
    chosen = [each.map for each in stored.maps]
    only_map = chosen[0] if chosen and len(set(map(_layout, chosen))) == 1 else None
    # Blind samples are named in another way, and then their names hold no labels.
    is_named_alike = all(
        len(name_parts(each.name)) == len(trained.name_parts) for each in files.plates
    )
    fields = {name: getattr(stored, name) for name in (*_FORMULA, "reads")}
    fields |= {
        name: getattr(sent, name)
        for name in sent.model_fields_set
        if getattr(sent, name) is not None or name == "background"  # There, null means none.
    }
    fields["map"] = sent.map or files.map or stored.map or only_map
    fields.setdefault("name_labels", stored.name_labels if is_named_alike else [])
    fields.setdefault("series", None if stored.series else [])
    options = PlateOptions().model_copy(update=fields)
    if all(getattr(options, name) == getattr(stored, name) for name in _FORMULA):
        return options, []
    message = f"The signal is not calculated as it was for the model, which is: {trained.formula}"
    return options, [warning("other_formula", message)]
