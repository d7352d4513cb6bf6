"""What a user can say about how a file is read. Whatever is omitted is worked out from the file."""

from typing import Annotated, Literal

from pydantic import Field

from aliquot.schema import LongDict, LongList, Name, Schema
from aliquot.tables.photo_schemas import PhotoOptions
from aliquot.tables.plate_schemas import PlateOptions
from aliquot.tables.table import Quantity, Role

Orientation = Literal["rows", "columns", "long", "wells", "map"]
DecimalMark = Literal[".", ","]
BelowLimit = Literal["half_limit", "half_minimum", "zero", "missing"]
Percent = Literal["shown", "fraction", "stored"]
ColumnName = Annotated[str, Field(min_length=1, max_length=200)]


class Pivot(Schema):
    """How the lines of a long table, one for each sample and dye, become a row for each sample."""

    rows: list[str] = Field(min_length=1, max_length=50, examples=[["Sample"]])
    """The columns that together tell one measurement from another."""
    feature: str = Field(examples=["Dye"])
    """The column whose values name the features."""
    values: list[str] = Field(min_length=1, max_length=200, examples=[["R", "G", "B"]])
    """The columns of numbers. With several, a feature has the name of both: `Dye 1 R`."""


class FileOptions(Schema):
    """How one file becomes rows and columns."""

    sheet: str | None = None
    """By default the sheet that holds the largest table of measurements."""
    trace: str | None = None
    """Of a chromatograph's export with several detectors. By default the first."""
    encoding: str | None = Field(None, max_length=40, examples=["cp1252"])
    delimiter: str | None = Field(None, pattern=r'^[^"\r\n]$', examples=[";"])
    """One character. A space stands for any run of spaces."""
    decimal: DecimalMark | None = None
    orientation: Orientation | None = None
    """Whether each measurement is a row or a column of the file; `long` for one value a line
    (sample, analyte, result); `wells` for a plate reader's blocks, with a row per well; `map`
    for one measurement over two axes, such as excitation and emission."""
    pivot: Pivot | None = None
    """The columns of a long table. By default they are worked out."""
    skip_rows: int | None = Field(None, ge=0, le=1_000_000)
    """Rows of the file above the header, empty ones included."""
    header_rows: int | None = Field(None, ge=0, le=100)
    """Rows between the skipped ones and the measurements; 0 if the file has no header."""
    keep_summary_rows: bool = False
    """Keep rows of totals and means as if they were measurements."""
    missing_values: list[str] = Field([], max_length=50, examples=[["-999"]])
    """Further spellings of a missing value."""
    below_limit: BelowLimit = "half_limit"
    """`half_limit` reads `<0.4` as 0.2, and `<LOD`, which states no limit, as 0. `half_minimum`
    reads the latter as half the column's smallest positive value."""
    stray_text: Literal["refuse", "missing"] = "refuse"
    """What to do with text in a feature column."""
    short_rows: Literal["refuse", "missing"] = "refuse"
    """What to do with a row that ends before the last feature."""
    percent: Percent | None = None
    """What a cell that shows 12.3% is: 12.3 (`shown`), 0.123 (`fraction`), or what the file holds
    (`stored`), which is 0.123 in a workbook and 12.3 in text. By default the scale that the
    experiment has, and `shown` for a new one."""
    hidden: Literal["read", "skip"] = "read"
    """What to do with the rows and columns that a sheet hides."""
    quantity: Quantity | None = None
    """The kind of value in spectra whose files do not say."""
    unlike_quantity: Quantity | Literal["same"] | None = None
    """The kind in such files whose values are plainly unlike the first file's. By default asked."""


class FileLayout(Schema):
    """How a file was read, in the terms of the options that override it."""

    format: str = ""
    """The `name` of one of `GET /api/formats`."""
    measured: bool = False
    """The file states its spectra and their axis, so no option of layout applies."""
    plates: bool = False
    """The file was found to hold plates, to which the options in `plate` apply."""
    sheets: list[str] = []
    sheet: str | None = None
    encoding: str | None = None
    delimiter: str | None = None
    decimal: DecimalMark = "."
    orientation: Orientation = "rows"
    pivot: Pivot | None = None
    skip_rows: int = 0
    header_rows: int = 1
    percent: Percent | None = None
    """The scale of its percentages, which further files follow. Null if it has none."""
    trace: str | None = None
    """Which of the instrument's traces was read. Further files must have it too."""


class Combined(Schema):
    """The values of several columns, joined by a space."""

    kind: Literal["combine"]
    name: ColumnName
    columns: list[str] = Field(min_length=1, max_length=20)


class NamePart(Schema):
    """Some parts of a name: `oil3_b` has the parts `oil3` and `b`."""

    kind: Literal["part"]
    name: ColumnName
    column: str
    separators: str = Field("_- ", min_length=1, max_length=20)
    """Each of these characters divides the name."""
    first: int = 0
    """The first part to keep: 0 is the name's first part, -1 its last."""
    last: int = 0
    """The last part to keep, counted in the same way."""


class NamePattern(Schema):
    """What a regular expression finds in a name: its first group, or else the whole match."""

    kind: Literal["pattern"]
    name: ColumnName
    column: str
    pattern: str = Field(min_length=1, max_length=200, examples=["GLU|RS|JMAF"])


class EveryNRows(Schema):
    """Numbers the blocks of `n` consecutive rows."""

    kind: Literal["every"]
    name: ColumnName
    n: int = Field(ge=1, le=1_000_000)


Derived = Annotated[Combined | NamePart | NamePattern | EveryNRows, Field(discriminator="kind")]


class ByName(Schema):
    """Rows are one sample if a column's text agrees in these runs of letters or of digits.

    `25_JamA01_1` has the runs 25, Jam, A, 01 and 1. They are counted from 0, or from the end as -1.
    A concentration such as `0.02 ppb` is one run.
    """

    kind: Literal["name"] = "name"
    column: str
    start: int = Field(0, ge=-100, le=100)
    """The first run that counts."""
    stop: int | None = Field(None, ge=-100, le=100)
    """The first run that no longer counts."""
    skip: int | None = Field(None, ge=-100, le=100)
    """One run between them that does not count."""


class Blocks(Schema):
    """Every `n` consecutive rows are one sample."""

    kind: Literal["blocks"] = "blocks"
    n: int = Field(ge=2, le=1_000_000)


class Recordings(Schema):
    """Consecutive rows are one sample until one of `columns` changes, or `clock` starts again."""

    kind: Literal["recordings"] = "recordings"
    columns: list[str] = Field(max_length=50)
    clock: str | None = None


Grouping = ByName | Blocks | Recordings


class JoinOptions(FileOptions):
    """How a file of labels or reference values is matched to the table."""

    key: str | None = None
    """The column of this file that names the samples. By default the one that matches best."""
    on: str | None = None
    """The column of the table to match it with. By default the sample's names."""
    name_column: str | None = None
    """Of a file that lists the features instead of the samples: the column of their names."""
    by_row_order: bool = False
    """The file has no names: its rows are the table's rows, in the same order."""
    fill_gaps: bool = False
    """A column that the table has too is completed, where the two agree, and not added again."""


class FolderOptions(FileOptions):
    """How files that are sent together are read."""

    skip_files: LongList[str] = []
    """Files that are left out, and not stored, by their names with their folders."""
    joins: dict[str, JoinOptions] = Field({}, max_length=50)
    """Files that are joined, and how. By default those that lack the others' features."""


class AxisTitle(Schema):
    name: Name = Field(examples=["Wavelength"])
    unit: Name | None = Field(None, examples=["nm"])


class ImportOptions(FolderOptions):
    sample_column: str | Annotated[LongList[str], Field(min_length=1)] | Literal[False] | None = (
        None
    )
    """A column (a derived one too), several columns to combine, or false for none."""
    group_replicates: bool | Grouping | None = None
    """Whether likely replicates (`oil3_a`, `oil3_b`) are one sample, or the rule that says so."""
    roles: LongDict[Role] = {}
    """Roles that differ from the proposed ones, by column name."""
    derived: list[Derived] = Field([], max_length=20)
    """New metadata columns. Each may use those before it."""
    fill_down: LongList[str] | None = None
    """Columns in which an empty cell repeats the value above it."""
    unnamed_rows: Literal["refuse", "separate"] = "refuse"
    """`separate` makes each row with an empty sample cell a sample of its own."""
    merge_similar: LongList[str] | None = None
    """Columns in which names that differ only by letter case, spacing or a full stop are one.
    By default the class columns in which the odd spelling is plainly a slip."""
    rename: LongDict[ColumnName] = {}
    """New names of columns, by their names in the file. Other options may use either."""
    feature_sheet: str | None = None
    """A sheet of the workbook that lists the features beside their names."""
    name_column: str | None = None
    """The column of that sheet that holds the names. By default the one with most words."""
    axis: AxisTitle | None = None
    """What the positions of spectra are. By default what the file says or suggests."""
    plate: PlateOptions | None = None
    """How the wells of plates become samples."""
    photo: PhotoOptions | None = None
    """Where the wells of photographs are, and which features a colour gives."""
