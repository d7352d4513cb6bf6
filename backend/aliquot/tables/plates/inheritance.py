"""New plates are read as those were that a model was made from."""

from aliquot.tables.notes import Note, warning
from aliquot.tables.plate_schemas import PlateOptions, PlatesView
from aliquot.tables.plates.finding import PlateFiles
from aliquot.tables.plates.naming import name_parts

_FORMULA = ("background", "signal", "reference", "combine", "kinetics")


def inherit(
    sent: PlateOptions, files: PlateFiles, trained: PlatesView
) -> tuple[PlateOptions, list[Note]]:
    """What was said of particular plates, such as wells to leave out, stays behind."""
    stored = trained.options
    chosen = [each.map for each in stored.maps]
    only_map = chosen[0] if chosen and all(each == chosen[0] for each in chosen) else None
    # Blind samples are named in another way, and then their names hold no labels.
    is_named_alike = all(
        len(name_parts(each.name)) == len(trained.name_parts) for each in files.plates
    )
    fields = {name: getattr(stored, name) for name in (*_FORMULA, "reads")}
    fields |= {
        name: getattr(sent, name)
        for name in sent.model_fields_set
        if getattr(sent, name) is not None
    }
    fields["map"] = sent.map or files.map or stored.map or only_map
    fields.setdefault("name_labels", stored.name_labels if is_named_alike else [])
    fields.setdefault("series", None if stored.series else [])
    options = PlateOptions().model_copy(update=fields)
    if all(getattr(options, name) == getattr(stored, name) for name in _FORMULA):
        return options, []
    message = f"The signal is not calculated as it was for the model, which is: {trained.formula}"
    return options, [warning("other_formula", message)]
