"""Files of plates, opened side by side and made into one sheet."""

from collections.abc import Sequence
from dataclasses import replace

from aliquot.errors import InputError, listing
from aliquot.tables.cells.grid import Grid
from aliquot.tables.combine.opening import open_all
from aliquot.tables.formats.pictures import is_picture
from aliquot.tables.formats.registry import open_file
from aliquot.tables.notes import quoted
from aliquot.tables.options import ImportOptions
from aliquot.tables.plate_schemas import PlatesView
from aliquot.tables.plates.finding import FileContent, Files, collect, find_plates
from aliquot.tables.plates.photos.series import read_photos
from aliquot.tables.plates.sheet import PlateSheet, plate_sheet


def read_plates(
    files: Files, first: FileContent, options: ImportOptions, trained: PlatesView | None = None
) -> PlateSheet | None:
    """None unless `first`, the content of the first file, holds plates.

    `trained` are the plates behind a model, whose map and formula fill in what is not said.
    """
    (source, own), is_expected = files[0], bool(options.plate or trained)
    if not (plates := find_plates(source, first, own, is_expected)):
        if options.plate and options.plate.map and own.orientation in (None, "wells"):
            message = f"There is a plate map, but {quoted(source.filename)} holds no plate."
            raise InputError(message, "plate_map")
        return None
    found = [plates, *(each.plates for each in open_all(files[1:]))]
    pictures = [n for n, each in enumerate(found) if is_picture(each)]
    if not pictures:
        return plate_sheet(collect(files, found, is_expected), source, options, trained)
    photos = read_photos([files[n][0] for n in pictures], options.photo, trained)
    for n, held in zip(pictures, photos.held, strict=True):
        found[n] = held
    collected = collect(files, found, is_expected)
    if len(collected.plates) > len(pictures):
        names = listing(quoted(each.file) for each in photos.views)
        message = f"Pictures cannot be read together with a plate reader's files: {names}."
        raise InputError(message, "file")
    collected = replace(collected, notes=[*collected.notes, *photos.notes])
    sheet = plate_sheet(collected, source, options, trained)
    sheet.gathered.view.photos, sheet.gathered.view.photo_options = photos.views, photos.options
    return sheet


def read_new_plates(
    files: Files, options: ImportOptions, trained: PlatesView | None, needed: Sequence[str]
) -> PlateSheet | None:
    """For a model that needs these features. None for a table that has them already."""
    if not (trained or options.plate):
        return None
    try:
        first = open_file(*files[0])
    except InputError:  # It is refused by name, with any others, as a table.
        return None
    if isinstance(first, Grid) and set(needed) < set(first.row(0)):
        return None
    if not (sheet := read_plates(files, first, options, trained)):
        return None
    if any(note.level == "error" for note in sheet.gathered.notes):
        return sheet
    names = [options.rename.get(name, name) for name in sheet.frame.names]
    sheet.frame = replace(sheet.frame, names=names)
    if missing := [name for name in needed if name not in sheet.frame.index]:
        raise InputError(
            f"The model needs {listing(missing)}, which these plates do not give. With this map "
            f"and these reads they give {listing(sheet.gathered.sensors or names)}.",
            "plate_map",
        )
    return sheet
