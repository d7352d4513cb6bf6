"""Reads a plate reader's export with openreadout, in a limited process."""

from typing import Any

import openreadout

_COLUMNS = ["row", "col", "read", "wavelength_nm", "time_s", "value"]


def read(content: bytes, name: str) -> list[tuple[dict[str, Any], Any]]:
    """For each plate, what the file says of it, and its readings with the `_COLUMNS`."""
    try:
        with openreadout.open(content, name=name) as file:
            if file.format != "plate":
                return []
            plates = []
            for index, table in enumerate(file.tables):
                names = [column["name"] for column in table["columns"]]
                readings = file.read_table(index)[:, [names.index(each) for each in _COLUMNS]]
                plates.append(({"name": table["name"], **table["extra"]}, readings))
            return plates
    except openreadout.OpenReadoutError:
        return []
