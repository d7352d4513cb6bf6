"""CSV, TSV, aligned text and pasted cells, cut into rows of cells."""

import codecs
import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, pairwise

import chardet
import numpy as np

from aliquot.errors import InputError
from aliquot.tables.cells.grid import Grid, build_grid
from aliquot.tables.cells.notation import NUMBER, SEPARATOR, TEXT, classify, parse_number
from aliquot.tables.formats.source import Format, Source, UnknownFormatError
from aliquot.tables.limits import MAX_CELLS, MAX_ROWS, check_cells, check_shape
from aliquot.tables.notes import info
from aliquot.tables.options import FileLayout, FileOptions

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1250", "cp1251", "cp1252"]
ENCODINGS += ["cp1253", "cp1254", "gb18030", "big5", "cp932", "euc-kr"]
_ONLY_LETTERS = bytes.maketrans(bytes(range(1, 64)), b" " * 63)
DELIMITERS = [",", ";", "\t", "|", " "]
_SAMPLE_LINES = 300
_SAMPLE_WIDTH = 2_000
_SAMPLE_CHARACTERS = 5_000
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*')
_ARFF_NAME = re.compile(r"""@attribute\s+('[^']*'|"[^"]*"|\S+)""", re.IGNORECASE)
_LIBSVM_START = re.compile(r"[^\s:,\t]+ [1-9]\d*:[-+.\deE]+( |$)")
_RESERVED = "\x00\x01\x02\x1a" + SEPARATOR
_MARKUP = re.compile(
    r'\W{0,5}(<(!doctype|html|table|\?xml|\w[^<>\n]{0,200}>\s*<\w)|\{\s*"[^"\n]*"\s*:)',
    re.IGNORECASE,
)
_UNCUT = re.compile(r"[-+\d.eE]+([ ,;]+[-+\d.eE]+)+|.*[,;]")
_MIN_AXIS_POINTS = 16


def read(source: Source, options: FileOptions) -> Grid:
    text, encoding = decode(source.content, options.encoding)
    if _MARKUP.match(text) or source.content.startswith(b"%PDF"):
        raise InputError(
            "The file is not a table but a document (HTML, XML, JSON or PDF). "
            "Save the table in it as CSV.",
            "file",
        )
    lines, delimiter = split_rows(text, options.delimiter, source.filename.lower().endswith(".tsv"))
    del text
    notes = []
    if options.encoding is None and not encoding.startswith("utf"):
        message = f"The text is read as {encoding}. If letters look wrong, choose another."
        notes.append(info("encoding", message))
    grid = build_grid(lines, options, FileLayout(encoding=encoding, delimiter=delimiter), notes)
    if delimiter == " " and _is_prose(grid):
        raise InputError("The file is not a table but lines of text.", "file")
    return grid


FORMAT = Format("text", "CSV, TSV or other text", lambda content: True, read)


def _is_prose(grid: Grid) -> bool:
    is_ragged = len(set(grid.lengths[grid.kinds.any(axis=1)].tolist())) > 1
    return is_ragged and bool((grid.kinds == TEXT).sum() > 4 * (grid.kinds >= NUMBER).sum())


def decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text and the name of its encoding."""
    if encoding is None:
        found = chardet.detect(_words(content), include_encodings=ENCODINGS, no_match_encoding=None)
        try:
            encoding = codecs.lookup(found["encoding"] or "").name.removesuffix("-sig")
            return content.decode(encoding), encoding
        except (LookupError, UnicodeError):
            raise UnknownFormatError from None
    try:
        text = content.decode(encoding)
        text.encode()  # Codecs such as UTF-7 can yield halves of characters.
    except UnicodeError as error:
        raise InputError(f"The file is not {encoding} text.", "options.encoding") from error
    except (LookupError, ValueError) as error:
        raise InputError(f"{encoding!r} is not a text encoding.", "options.encoding") from error
    return text, encoding


def _words(content: bytes) -> bytes:
    """The library knows prose, so it is shown each word once, without the numbers."""
    if b"\0" in content[:1000]:
        return content
    lines = (
        [] if content.isascii() else [line for line in content.splitlines() if not line.isascii()]
    )
    return b" ".join(dict.fromkeys(b" ".join(lines).translate(_ONLY_LETTERS).split()))


def split_rows(text: str, delimiter: str | None, expects_tabs: bool) -> tuple[list[str], str]:
    """Each row as its cells joined by SEPARATOR, and the delimiter."""
    text = text.removeprefix("\ufeff")
    for character in _RESERVED:
        if character in text:
            text = text.replace(character, "")
    if "\r" in text:
        text = re.sub(r"\r(?:\r?\n)?", "\n", text)
    lines = text.split("\n", MAX_ROWS)
    check_shape(len(lines) - 1 + lines[-1].count("\n"), 1)
    if hint := _EXCEL_HINT.fullmatch(lines[0]):
        delimiter, lines[0] = delimiter or hint[1], ""
    if "@data" in text[:200_000].lower():
        _convert_arff_header(lines)
    if all(map(_is_libsvm_row, filter(None, lines))):
        lines = _spell_out_libsvm(lines)
        delimiter = delimiter or " "
    delimiter = delimiter or _detect_delimiter(lines, expects_tabs)
    if delimiter == " ":
        lines = [line.strip() for line in lines]
    elif len(text) > 2 * MAX_CELLS:  # Refused before the work of cutting it up.
        check_cells(text.count(delimiter))
    rows = list(_rows(iter(lines), delimiter))
    if delimiter == " ":
        _drop_comment_mark(rows)
    _restore_corner(rows)
    return rows, delimiter


def _drop_comment_mark(rows: list[str]) -> None:
    """NumPy and gnuplot put `# ` before the header, which is then a cell too long."""
    for n, (row, below) in enumerate(pairwise(rows[:_SAMPLE_LINES])):
        if row.startswith(f"#{SEPARATOR}") and row.count(SEPARATOR) == below.count(SEPARATOR) + 1:
            rows[n] = row[2:]


def _convert_arff_header(lines: list[str]) -> None:
    """Weka names each column on a line of its own, above `@data`."""
    end = next((n for n, line in enumerate(lines) if line.strip().lower() == "@data"), 0)
    if names := [m[1].strip("'\"") for line in lines[:end] if (m := _ARFF_NAME.match(line))]:
        lines[: end + 1] = [*[""] * end, ",".join(names)]


def _is_libsvm_row(line: str) -> bool:
    """A class, then values behind their numbers: `3 1:0.52 2:1.4`."""
    return _LIBSVM_START.match(line) is not None and line.count(":") == len(line.split()) - 1


def _spell_out_libsvm(lines: list[str]) -> list[str]:
    """The format leaves zeros out."""
    rows = [line.split() for line in lines if line]
    values = [dict(pair.partition(":")[::2] for pair in row[1:]) for row in rows]
    numbers = sorted({number for row in values for number in row}, key=lambda n: (len(n), n))
    check_cells(len(rows) * len(numbers))
    return [
        " ".join([row[0], *(given.get(number, "0") for number in numbers)])
        for row, given in zip(rows, values, strict=True)
    ]


def _detect_delimiter(lines: list[str], expects_tabs: bool) -> str:
    """The library prefers whatever gives most cells, so it would cut names and decimal commas."""
    lines = [line for line in lines[:_SAMPLE_LINES] if line.strip() and not line.startswith("#")]
    unquoted = [re.sub(r'"[^"]*"', "text", line) if '"' in line else line for line in lines[:60]]
    if plain := next((mark for mark in "\t;" if _divides(unquoted, mark)), None):
        return plain
    if _is_one_column(lines, expects_tabs):
        return "\t"
    sample, size = [], 0
    for line in lines:
        # Only the shape of a row matters, and the detector is slow on long text.
        sample.append(re.sub(r"(\d)\d+|( ) +", r"\1\2", line[:_SAMPLE_WIDTH].strip(" ")))
        size += len(sample[-1])
        if size > _SAMPLE_CHARACTERS:
            break
    if not any(mark in line for line in sample for mark in DELIMITERS if mark != ","):
        return ","
    import clevercsv  # Slow to import.

    try:
        dialect = clevercsv.Detector().detect("\n".join(sample), delimiters=DELIMITERS)
    except clevercsv.Error:
        dialect = None
    return (dialect and dialect.delimiter) or ","


def _n_alike(lines: list[str], mark: str) -> int:
    """How many of the lines agree in the number of cells that the mark gives."""
    counts = Counter(line.count(mark) for line in lines if mark in line.strip())
    return max(counts.values(), default=0)


def _divides(lines: list[str], mark: str) -> bool:
    """Whether it cuts most lines alike, no worse than commas do, and leaves no numbers uncut."""
    n_alike = _n_alike(lines, mark)
    if n_alike * 2 <= len(lines) or n_alike < _n_alike(lines, ","):
        return False
    rows = (map(str.strip, line[:_SAMPLE_WIDTH].split(mark)[:10]) for line in lines)
    uncut = (any(_UNCUT.fullmatch(c) and parse_number(c) is None for c in row) for row in rows)
    return sum(uncut) * 2 < len(lines)


def _is_one_column(lines: list[str], expects_tabs: bool) -> bool:
    """`0,51` is one number, unless the heading or an axis before the commas shows two columns."""
    heading, *body = [line.strip() for line in lines] or [""]
    is_value = (
        re.fullmatch(r"\S{1,40}(\s%)?", line) and classify(line, ",")[0] != TEXT for line in body
    )
    if not body or not all(is_value) or re.search(r"[\t;|]", heading):
        return False
    steps = np.diff([parse_number(line.partition(",")[0]) or 0 for line in body])
    if not any("," in line for line in body):
        return "," not in heading or expects_tabs
    if len(body) >= _MIN_AXIS_POINTS and steps[0] and (steps == steps[0]).all():
        return False
    if "," not in heading:
        return True
    if parse_number(heading) is None:
        return expects_tabs and ", " in heading
    return expects_tabs or all(re.match(r"-?0,", line) for line in [heading, *body])


def _rows(lines: Iterator[str], delimiter: str) -> Iterator[str]:
    for number, line in enumerate(lines, start=1):
        if '"' not in line:
            yield (
                re.sub(r"[ \t]+", SEPARATOR, line)
                if delimiter == " "
                else line.replace(delimiter, SEPARATOR)
            )
            continue
        # A quoted cell may go on in the next lines. None closes with the end of the file.
        following = chain((each + "\n" for each in chain([line], lines)), [SEPARATOR])
        try:
            row = next(csv.reader(following, delimiter=delimiter, skipinitialspace=True))
        except csv.Error:
            row = [SEPARATOR]
        if row[-1].endswith(SEPARATOR):
            raise InputError(f"Row {number} opens a quotation mark that is never closed.", "file")
        yield SEPARATOR.join(row)


def _restore_corner(rows: list[str]) -> None:
    """R's write.table leaves out the header cell above the row names."""
    filled = [i for i, row in enumerate(rows[:_SAMPLE_LINES]) if row and not row.startswith("#")]
    if len(filled) < 2:
        return
    header, body = rows[filled[0]], [rows[index] for index in filled[1:]]
    n_cells = header.count(SEPARATOR) + 1
    if (
        (n_cells > 1 or " " not in header)
        and all(row.count(SEPARATOR) == n_cells for row in body)
        and not all(row.rstrip(" ").endswith(SEPARATOR) for row in body)
        and len({row.partition(SEPARATOR)[0] for row in body}) == len(body)
    ):
        rows[filled[0]] = SEPARATOR + header
