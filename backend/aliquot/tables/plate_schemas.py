"""What a user can say about plates, and what is told of them in return."""

import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from aliquot.schema import LongList, Schema
from aliquot.tables.photo_schemas import PhotoOptions, PhotoView

MAX_SIDE = 100
SENSOR, ROLE, SAMPLE = "sensor", "role", "sample"
"""The variables of a map that have a meaning."""
ROLES = ("sample", "blank", "empty")
_WELL = re.compile(r"([A-Za-z]{1,2})[ :]?0*([1-9][0-9]{0,2})")


def row_letters(row: int) -> str:
    return (chr(ord("A") + row // 26 - 1) if row >= 26 else "") + chr(ord("A") + row % 26)


def well_name(row: int, column: int) -> str:
    return f"{row_letters(row)}{column + 1}"


def well_place(name: str) -> tuple[int, int] | None:
    """Row and column, from 0. `A1` and `a01` are one well."""
    if not (match := _WELL.fullmatch(name)):
        return None
    *tens, unit = (ord(letter) - ord("A") for letter in match[1].upper())
    return sum(26 * (each + 1) for each in tens) + unit, int(match[2]) - 1


def _plain_well(name: str) -> str:
    if not (place := well_place(name)):
        raise ValueError("A well is named by its row and column, such as B7")
    return well_name(*place)


Well = Annotated[str, AfterValidator(_plain_well), Field(examples=["B7"])]
Text = Annotated[str, Field(max_length=200, pattern=r"^[^\x00-\x1f]*$")]
Signal = Literal["raw", "difference", "ratio", "relative", "absorbance"]


class PlateMap(Schema):
    """What each well holds."""

    rows: int = Field(ge=1, le=MAX_SIDE)
    columns: int = Field(ge=1, le=MAX_SIDE)
    variables: dict[Text, Annotated[dict[Well, Text], Field(fail_fast=True)]] = Field(
        max_length=30, examples=[{"sensor": {"A1": "dye 1"}, "role": {"A1": "blank"}}]
    )
    """By variable, then by well. `sensor`, `role` (sample, blank or empty) and `sample` have a
    meaning; the others become metadata. A well that no variable names is empty."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        tidied: dict[str, dict[str, str]] = {}
        for given, cells in self.variables.items():
            name = given.strip()
            name = name.lower() if name.lower() in (SENSOR, ROLE, SAMPLE) else name
            if not name or name in tidied:
                raise ValueError("Each variable of a plate map needs a name of its own")
            tidied[name] = {
                well: text.strip().lower() if name == ROLE else text.strip()
                for well, text in cells.items()
                if text.strip()
            }
        for well in {well for cells in tidied.values() for well in cells}:
            row, column = well_place(well) or (0, 0)
            if row >= self.rows or column >= self.columns:
                raise ValueError(f"A plate of {self.rows} x {self.columns} has no well {well}")
        for well, role in tidied.get(ROLE, {}).items():
            if role not in ROLES:
                raise ValueError(f'The role of {well} is "{role}", not sample, blank or empty')
        self.variables = tidied
        return self


class ChosenMap(Schema):
    plates: list[str] = Field(max_length=5000)
    """By name."""
    map: PlateMap


class Kinetics(Schema):
    """What is taken from a well that was read many times."""

    take: Literal["times", "end", "initial_slope", "max_slope", "area"] = "times"
    times: list[float] | None = Field(None, min_length=1, max_length=5000)
    """For `times`, in the `time_unit` of the reads. By default all; between two, interpolated."""
    window: int = Field(5, ge=2, le=1000)
    """How many consecutive readings a slope is fitted to."""


class LeftOutWell(Schema):
    plate: str
    well: Well
    reason: Text = ""


class PlateOptions(Schema):
    map: PlateMap | None = None
    """For all plates. By default a map among the files, or else the export's own."""
    maps: list[ChosenMap] = Field([], max_length=500)
    """For chosen plates, instead of `map`."""
    places_only: bool | None = None
    """The maps say where samples lie, not what they are: their labels are not taken, and their
    sample names hold for one plate only. By default so for a model's own map on new plates."""
    reads: list[Annotated[int, Field(ge=0)]] | None = Field(None, min_length=1, max_length=5000)
    """Counted from 0. By default all; with several, there is a feature per sensor and read."""
    background: str | None = None
    """A sensor whose reading is subtracted first, from samples and blanks alike."""
    signal: Signal = "raw"
    """I, I - I0, I / I0, (I - I0) / I0 or -log10(I / I0)."""
    reference: Literal["blank", "time_zero"] | None = None
    """I0 is the same sensor's blank on the same plate, or the same well's first reading. By
    default the blank, unless there is none and the wells were read several times."""
    combine: Literal["none", "mean", "median"] = "none"
    """Of replicate wells, taken of each term before the formula. `none` gives each a row."""
    kinetics: Kinetics = Kinetics()
    series: list[LongList[str]] | None = Field(None, max_length=5000)
    """Each list names, in order of time, files' plates that are one plate read again. By default
    those whose names differ only in `before` and `after`, or in a time such as `10min`."""
    name_labels: list[Text] | None = Field(None, max_length=20, examples=[["analyte", "", "run"]])
    """A column for each part of the plates' names, cut at `_`, `-` and spaces; "" skips a part.
    By default the parts that vary."""
    day_first: bool | None = None
    """Whether 4/11/2024 is in November. By default as the other plates' dates show."""
    left_out: list[LeftOutWell] = Field([], max_length=20_000)


class ReadInfo(Schema):
    name: str
    times: list[float] | None
    """Null for an end point."""
    time_unit: str
    wavelength: float | None = None
    """In nm, for a point of a spectrum."""


class ShownRead(Schema):
    read: int
    """Its place in `reads`."""
    time: float | None
    """Null for an end point."""
    values: list[float | None]
    """Row after row, as read. Null where there is no reading."""


class PlateView(Schema):
    name: str
    files: list[str]
    rows: int
    columns: int
    date: str | None
    map: int | None
    """Its place in `maps`."""
    readings: list[ShownRead]
    """One for each read and time. Of very many, only some."""
    overflowed: list[str]
    same_as: list[str]
    """Other plates with the same readings."""
    table_rows: dict[str, int]
    """By well, the row of the table that it went into. Blanks have none."""
    samples: dict[str, str] = {}
    """By well, that row's sample, as the table and a prediction's verdicts name it."""


class WorkedWell(Schema):
    plate: str
    wells: list[str]
    feature: str
    text: str
    """The formula with this well's numbers."""
    value: float


class PlatesView(Schema):
    """The plates behind a table."""

    plates: list[PlateView]
    reads: list[ReadInfo]
    """All that the plates hold, chosen or not."""
    maps: list[PlateMap]
    """Those in use, wherever they came from."""
    sensors: list[str]
    """The background included."""
    options: PlateOptions
    """As applied: with the maps that were found in files, and each default settled."""
    name_parts: list[str]
    """Of the first plate's name, one for each of `options.name_labels`."""
    formula: str
    """In words."""
    worked: WorkedWell | None
    method: str
    """Sentences for a methods paragraph."""
    photos: list[PhotoView] = []
    """Where the wells were sampled, for plates that were photographed."""
    photo_options: PhotoOptions | None = None
    """As applied to those."""
