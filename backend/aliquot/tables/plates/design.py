"""A plate map as arithmetic needs it: for each row of the table and each sensor, its wells."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from aliquot.tables import vocabulary
from aliquot.tables.groups import is_nested
from aliquot.tables.limits import check_cells
from aliquot.tables.plate_schemas import ROLE, SAMPLE, SENSOR, PlateMap, well_name

Wells = NDArray[np.intp]
"""Counted row after row. The last axis lists replicates, and is padded with NO_WELL."""
NO_WELL = -1
Key = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Design:
    sensors: list[str]
    """Without the background. One without a name, if the map has none."""
    samples: list[str]
    """For each row; "" where the map names none."""
    tellers: list[str]
    """For each row, the labels that tell it from others on the plate."""
    labels: dict[str, list[str]]
    replicates: list[int]
    wells: Wells
    """Shape (rows, sensors, replicates)."""
    backgrounds: Wells
    """Shape (rows, replicates)."""
    blanks: Wells
    """Shape (sensors, replicates)."""
    blank_backgrounds: Wells
    unused: list[str]
    """Wells that the map describes, but without a sensor or a sample where others have one."""


def _padded(lists: Sequence[Sequence[int]]) -> Wells:
    width = max(1, max(map(len, lists), default=1))
    check_cells(len(lists) * width)
    padded = np.full((len(lists), width), NO_WELL, dtype=np.intp)
    for row, wells in enumerate(lists):
        padded[row, : len(wells)] = wells
    return padded


def sensors_of(plate_map: PlateMap) -> list[str]:
    """In the order of the plate read down its columns."""
    cells, roles = plate_map.variables.get(SENSOR, {}), plate_map.variables.get(ROLE, {})
    wells = (well_name(r, c) for c in range(plate_map.columns) for r in range(plate_map.rows))
    return list(dict.fromkeys(cells[w] for w in wells if w in cells and roles.get(w) != "empty"))


def well_by_well(shape: tuple[int, int]) -> PlateMap:
    """What stands in for no map."""
    names = [well_name(row, column) for row, column in np.ndindex(shape)]
    variables = {SAMPLE: dict(zip(names, names, strict=True))}
    return PlateMap.model_construct(rows=shape[0], columns=shape[1], variables=variables)


def design_of(
    plate_map: PlateMap,
    shape: tuple[int, int],
    background: str | None,
    is_combined: bool,
    keeps_blanks: bool,
) -> Design:
    """`keeps_blanks` makes rows of the blanks, for when no formula uses them."""
    names = [well_name(row, column) for row, column in np.ndindex(shape)]
    variables = {
        n: [cells.get(w, "") for w in names] for n, cells in plate_map.variables.items() if cells
    }
    described = [w for w in range(len(names)) if any(text[w] for text in variables.values())]
    sensor, role, sample = (variables.pop(n, [""] * len(names)) for n in (SENSOR, ROLE, SAMPLE))
    has_sensors, has_samples = any(sensor), any(sample)
    if keeps_blanks := keeps_blanks and not has_sensors and "blank" in role:
        variables[ROLE] = [each or "sample" for each in role]
        sample = [name or "blank" * (r == "blank") for name, r in zip(sample, role, strict=True)]
    blanks: dict[str, list[int]] = defaultdict(list)
    measured, unused = [], []
    for well in described:
        is_named = sample[well] or not has_samples or role[well] or sensor[well] == background
        if role[well] == "blank" and not keeps_blanks:
            blanks[sensor[well]].append(well)
        elif role[well] != "empty":
            if is_named and (sensor[well] or not has_sensors):
                measured.append(well)
            else:
                unused.append(names[well])
    own = [well for well in measured if sensor[well] != background]
    dividing = [text for name, text in variables.items() if _divides(name, text, sensor, own)]
    groups: dict[Key, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for well in measured:
        groups[(sample[well], *(text[well] for text in dividing))][sensor[well]].append(well)
    in_use = {sensor[well] for well in own}
    sensors = [name for name in sensors_of(plate_map) or [""] if name in in_use]

    # A background that belongs to no sample serves all that lack their own.
    behind = background or "\0"
    alone = [w for group in groups.values() if group.keys() == {behind} for w in group[behind]]
    common = alone or blanks[behind]
    rows: list[tuple[Key, int, list[list[int]]]] = []
    for key, group in groups.items():
        lists = [group.get(name, []) for name in sensors]
        n_replicates = max(map(len, lists), default=0)
        check_cells((len(rows) + n_replicates) * len(sensors))
        if is_combined and n_replicates:
            rows.append((key, 1, lists))
        elif not is_combined:
            rows += [(key, n + 1, [each[n : n + 1] for each in lists]) for n in range(n_replicates)]
    if not has_sensors and not is_combined:
        rows.sort(key=lambda row: row[2])
    wells = _padded([each for _, _, lists in rows for each in lists])
    return Design(
        sensors=sensors,
        samples=[key[0] for key, _, _ in rows],
        tellers=[" ".join(filter(None, key[1:])) for key, _, _ in rows],
        labels=_labels(variables, [[w for each in lists for w in each] for _, _, lists in rows]),
        replicates=[number for _, number, _ in rows],
        wells=wells.reshape(len(rows), len(sensors), wells.shape[1]),
        backgrounds=_padded([groups[key].get(behind) or common for key, _, _ in rows]),
        blanks=_padded([blanks[name] or blanks[""] for name in sensors]),
        blank_backgrounds=_padded(
            [blanks[behind] or common or [w for w in measured if sensor[w] == behind]]
        )[0],
        unused=unused,
    )


def _divides(name: str, text: list[str], sensor: list[str], wells: list[int]) -> bool:
    """Wells of one sensor that differ in it hold different things, so they are no replicates."""
    values, sensors = [text[w] for w in wells], [sensor[w] for w in wells]
    return name not in vocabulary.BOOKKEEPING and not is_nested(sensors, values)


def _labels(variables: dict[str, list[str]], rows: list[list[int]]) -> dict[str, list[str]]:
    """A variable that differs within a row, such as a property of the sensors, is none."""
    labels = {}
    for name, text in variables.items():
        values = [{text[well] for well in wells} - {""} for wells in rows]
        if all(len(each) <= 1 for each in values):
            labels[name] = [next(iter(each), "") for each in values]
    return labels
