"""Whether files hold plates or a plate map, and which."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from aliquot.errors import InputError, listing
from aliquot.tables.cells.grid import Grid
from aliquot.tables.cells.notation import SEPARATOR
from aliquot.tables.formats.measured import Measured
from aliquot.tables.formats.plate import Plate, Plates
from aliquot.tables.formats.registry import open_file
from aliquot.tables.formats.source import Source
from aliquot.tables.layouts.frame import unique_names
from aliquot.tables.layouts.well_blocks import Block, find_blocks
from aliquot.tables.limits import check_cells
from aliquot.tables.notes import Note, fix, info, quoted
from aliquot.tables.options import FileLayout, FileOptions, ImportOptions
from aliquot.tables.plate_schemas import MAX_SIDE, ROLE, SAMPLE, SENSOR, PlateMap, PlateOptions
from aliquot.tables.plates import grids, lists
from aliquot.tables.plates.exports import is_export, read_export
from aliquot.tables.plates.maps import (
    Variables,
    block_variables,
    build_map,
    find_well_column,
    listed_map,
    merge_variables,
)
from aliquot.tables.plates.naming import FiledPlate

FileContent = Grid | Measured | Plates
Files = Sequence[tuple[Source, FileOptions]]
_MAX_SHEETS = 200
_CALLED_MAP = re.compile(r"(?<![a-z])(plate)?(map|layout)(?![a-z])", re.IGNORECASE)


@dataclass(frozen=True)
class PlateFiles:
    plates: list[FiledPlate]
    map: PlateMap | None
    """One that was among the files."""
    origins: list[str]
    layouts: list[FileLayout]
    """One for each file."""
    notes: list[Note]


def find_plates(
    source: Source, opened: FileContent, options: FileOptions, is_expected: bool = False
) -> Plates | None:
    """A table with a column of wells stays a table, unless plates are expected."""
    if not isinstance(opened, Grid):
        return opened if isinstance(opened, Plates) else None
    is_laid_out = options.skip_rows is not None or options.header_rows is not None
    if options.orientation != "wells" and (options.orientation or is_laid_out):
        return None
    blocks = find_blocks(opened)
    if options.orientation and (blocks := blocks or find_blocks(opened, any_shape=True)):
        return _from_cells([grids.plate_as_it_stands(opened, blocks)], opened)
    is_known = is_export(opened)
    is_sheet_chosen = options.sheet and blocks
    if is_known and not is_sheet_chosen and (export := read_export(source.content, opened)):
        return export
    if grids.are_main_content(opened, blocks) or (
        is_expected and find_blocks(opened, any_shape=True)
    ):
        return _typed(_sheets(source, opened, options, any_shape=not blocks))
    if is_known or is_expected or options.orientation:
        return _from_cells(lists.listed_plates(opened), opened)
    return None


def _from_cells(plates: list[Plate], grid: Grid, notes: Sequence[Note] = ()) -> Plates | None:
    own = [note for note in grid.notes if note.code != "sheet"]
    return Plates(plates, "spreadsheets", grid.layout, [*own, *notes]) if plates else None


def _sheets(
    source: Source, grid: Grid, options: FileOptions, any_shape: bool
) -> list[tuple[Grid, list[Block]]]:
    """Those of a workbook that have blocks, or the chosen one."""
    sheets = []
    for name in grid.layout.sheets[:_MAX_SHEETS] if options.sheet is None else []:
        try:
            sheets.append(open_file(source, options.model_copy(update={"sheet": name})))
        except InputError:  # An empty sheet.
            continue
    found = [(s, find_blocks(s, any_shape)) for s in sheets or [grid] if isinstance(s, Grid)]
    return [(sheet, blocks) for sheet, blocks in found if blocks]


def _typed(sheets: list[tuple[Grid, list[Block]]]) -> Plates | None:
    """A sheet with only a map serves the other sheets."""
    measured, shared = [], Variables()
    for grid, blocks in sheets:
        reads = [block for block in blocks if not grids.is_variable(grid, block)]
        variables = block_variables(grid, [block for block in blocks if block not in reads])
        if reads := [block for block in reads if grid.kinds[block.cells].any()]:
            measured.append((grid, reads, variables))
        else:
            shared = merge_variables([shared, variables])
    every = [block for _, reads, _ in measured for block in reads]
    calculated = list(filter(grids.is_calculated, every))
    calculated = calculated if len(calculated) < len(every) else []
    plates = []
    for grid, reads, variables in measured:
        for plate in grids.plates_of_blocks(grid, [b for b in reads if b not in calculated]):
            own = build_map(plate.shape, shared | variables) if shared or variables else None
            plates.append(replace(plate, name=plate.name or grid.layout.sheet or "", map=own))
    notes = []
    if calculated:
        names = listing(dict.fromkeys(block.title or block.corner for block in calculated), 4)
        message = f"Grids that look calculated are left out: {names}."
        notes.append(info("calculated_reads", message, fix("Read every grid", orientation="wells")))
    return _from_cells(plates, measured[0][0], notes) if measured else None


def _map_in(source: Source, opened: FileContent, options: FileOptions) -> PlateMap | None:
    if not isinstance(opened, Grid):
        return None
    sheets = _sheets(source, opened, options, any_shape=True)
    if not sheets:
        return listed_map(opened)
    rows, columns = map(max, zip(*(b.shape for _, blocks in sheets for b in blocks), strict=True))
    variables = merge_variables(block_variables(grid, blocks) for grid, blocks in sheets)
    return build_map((rows, columns), variables)


def read_map(source: Source) -> PlateMap:
    """Grids, a list of wells, or an export that has a map."""
    options = FileOptions()
    try:
        opened = open_file(source, options)
    except InputError as refusal:
        raise InputError(f"{source.filename}: {refusal}", "plate_map") from refusal
    found = isinstance(opened, Grid) and is_export(opened) and find_plates(source, opened, options)
    plate_map = found.plates[0].map if found else _map_in(source, opened, options)
    if not plate_map:
        raise InputError(
            f"{quoted(source.filename)} holds no plate map. That is a grid for each variable (its "
            "name in the corner, columns 1, 2, 3 ..., rows A, B, C ...), or a list with a "
            'column "Well".',
            "plate_map",
        )
    return plate_map


def could_be_map(content: FileContent) -> bool:
    """A glance, since it is asked of any file that comes with others."""
    if not isinstance(content, Grid) or len(content.lines) > MAX_SIDE**2:
        return False
    heading = {cell.lower() for cell in content.lines[0][:500].split(SEPARATOR)}
    return bool(
        find_well_column(content)
        or ("row" in heading and heading & {"column", "col"})
        or any(grids.is_variable(content, b) for b in find_blocks(content, any_shape=True))
    )


def collect(files: Files, found: Iterable[Plates | None], is_expected: bool) -> PlateFiles:
    """`found` are each file's plates, where they are known. The other files may be maps."""
    held, n_cells = [], 0
    for (source, options), each in zip(files, found, strict=True):
        with source.named_in_refusals():
            held.append(each or _unless_map(source, options, is_expected))
        plates = last.plates if (last := held[-1]) else []
        n_cells += sum(read.values.size for plate in plates for read in plate.reads)
        check_cells(n_cells)
    return _sorted_out(files, held)


def _unless_map(source: Source, options: FileOptions, is_expected: bool) -> Plates | None:
    content = open_file(source, options)
    if isinstance(content, Grid) and (heading := find_well_column(content)):
        names = {name.lower() for name in content.row(heading[0])}
        is_expected = is_expected and names.isdisjoint((SENSOR, ROLE, SAMPLE))
    return find_plates(source, content, options, is_expected)


def _read_names(found: Plates | None) -> set[str]:
    return {read.name for plate in found.plates for read in plate.reads} if found else set()


def _may_be_map(source: Source, found: Plates) -> bool:
    """Grids of concentrations look like readings, so only the file's name can tell."""
    return bool(found.plates[0].map or _CALLED_MAP.search(source.stem))


def _sorted_out(files: Files, found: list[Plates | None]) -> PlateFiles:
    # Beside plates without a map, a file with one and with grids of other names is all map.
    others = [f for (s, _), f in zip(files, found, strict=True) if f and not _may_be_map(s, f)]
    bare = set[str]().union(*map(_read_names, others))
    plates, layouts = [], []
    origins: dict[str, None] = {}
    notes: dict[str, Note] = {}
    maps: dict[str, PlateMap] = {}
    for (source, options), held in zip(files, found, strict=True):
        is_typed_map = held and _may_be_map(source, held) and held.origin == "spreadsheets"
        is_apart = _CALLED_MAP.search(source.stem) or not bare & _read_names(held)
        if not held or (is_typed_map and bare and is_apart):
            with source.named_in_refusals():
                file = open_file(source, options)
                if not (plate_map := _map_in(source, file, options)):
                    raise InputError(
                        "It holds neither a plate nor a plate map, unlike the other files.", "file"
                    )
            maps[source.filename] = plate_map
            layouts.append(file.layout)
            continue
        origins[held.origin] = None
        as_found = {} if options.orientation else {"plates": True, "header_rows": 0}
        layouts.append(held.layout.model_copy(update={"orientation": "wells", **as_found}))
        labels = {"Source file": source.filename} if options.orientation and files[1:] else {}
        for note in held.notes:
            notes.setdefault(note.message, note)
        for number, plate in enumerate(held.plates):
            own = plate.name or f"plate {number + 1}"
            among_others = own if len(files) == 1 else f"{source.stem} {own}"
            name = source.stem if len(held.plates) == 1 else among_others
            labelled = replace(plate, labels={**plate.labels, **labels})
            plates.append(FiledPlate(name, labelled, [source.filename]))
    told = [*notes.values()]
    if maps:
        told.append(info("plate_map", f"Read as the plate map: {listing(map(quoted, maps))}."))
    return PlateFiles(
        _with_own_names(plates), _one_map(maps), list(filter(None, origins)), layouts, told
    )


def _with_own_names(plates: list[FiledPlate]) -> list[FiledPlate]:
    """Files of one name in several folders are told apart by those."""
    names = [each.name for each in plates]
    if len(set(names)) < len(names):
        names = [f"{p.files[0].rpartition('/')[0]}/{p.name}".lstrip("/") for p in plates]
    return [
        replace(each, name=name) for each, name in zip(plates, unique_names(names), strict=True)
    ]


def _one_map(maps: dict[str, PlateMap]) -> PlateMap | None:
    """Several files may hold a variable each."""
    if not maps:
        return None
    variables = Variables()
    for name, cells in (variable for each in maps.values() for variable in each.variables.items()):
        if variables.setdefault(name, cells) != cells:
            raise InputError(
                f"The files hold several plate maps that differ: {listing(map(quoted, maps))}. "
                "Send one, then give the other to the plates that it is for.",
                "file",
            )
    shape = max(each.rows for each in maps.values()), max(each.columns for each in maps.values())
    return build_map(shape, variables)


def with_map(options: ImportOptions, plate_map: PlateMap) -> ImportOptions:
    """With the map for all plates."""
    plate = (options.plate or PlateOptions()).model_copy(update={"map": plate_map})
    return options.model_copy(update={"plate": plate})
