"""Whether the samples of a file are its rows or its columns."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from aliquot.tables import vocabulary as names
from aliquot.tables.cells.grid import Grid
from aliquot.tables.cells.notation import TEXT, parse_number
from aliquot.tables.layouts.axis import find_bands, is_smooth
from aliquot.tables.layouts.layout import Layout, is_type_row, is_unit_row

DATA_FILE = re.compile(r"\.(mz(ml|xml|data)|raw|cdf|wiff|d)\b|peak (area|height)|^area:", re.I)
_SAMPLE_LIKE = re.compile(
    r"(?<![a-z])(samples?|qc|blank|control|ctrl|treated|patient|subject|wt|ko|rep)(?![a-z])", re.I
)
_FEATURE_LIKE = re.compile(r"M\d+T\d+.*|\d+\.\d+(__?|[/@])\d+.*|HMDB\d+|C\d{5}|ENS[A-Z]+\d+")
_NUMBERED_VARIABLE = re.compile(
    r"(v|x|f|p|m|var|variable|feat|feature|sensor|dye|ch|channel|band|peak|pc|col|column|met"
    r"|metabolite|compound|gene|attr|attribute)[\W_]*#",
)


@dataclass(frozen=True)
class Verdict:
    in_columns: bool
    reason: str = ""
    is_doubtful: bool = False


def judge_orientation(grid: Grid, layout: Layout) -> Verdict:
    if not len(layout.measured):
        return Verdict(False)
    header = [grid.row(row) for row in layout.header]
    if any(find_bands(row, None) for row in header) and not _names_axis(header, layout):
        return Verdict(False)
    down = grid.columns([layout.name_column], layout.body[:2000])[0]
    has_distinct_rows = len(set(down)) >= 0.9 * len(down)
    if header and has_distinct_rows and _has_label_row(grid, layout):
        return Verdict(True, "a row below their names gives their classes")
    if layout.axis_column is not None and (verdict := _judge_axis(grid, layout, header)):
        return verdict
    if not header:
        return Verdict(False)
    top = header[-1]
    if any(name in names.MASS_TO_CHARGE for name in top[:20]) and not any(
        name in names.SAMPLE or name in names.CLASS for name in top[:2]
    ):
        return Verdict(True, "each row is a peak with its m/z")
    if any(band.axis.unit and len(band.columns) > len(down) / 2 for band in find_bands(down, None)):
        return Verdict(True, "the first column is a spectral axis")
    score = _score_names(grid, layout, header[0], down) if has_distinct_rows else 0
    return Verdict(
        score >= 2,
        "the rows are named like features",
        is_doubtful=1 <= score <= 2
        or (score == 3 and header[0][layout.columns[0]] not in names.FEATURE),
    )


def _names_axis(header: list[list[str]], layout: Layout) -> bool:
    column = layout.axis_column
    return column is not None and any(row[column] in names.AXIS for row in header)


def _judge_axis(grid: Grid, layout: Layout, header: list[list[str]]) -> Verdict | None:
    column = layout.axis_column
    assert column is not None
    reason = "the first column is a spectral axis"
    if _names_axis(header, layout):
        return Verdict(True, reason)
    if len(layout.measured) < len(layout.columns) or column != layout.columns[0]:
        return None
    heading = header[-1][column] if header else ""
    spectra = grid.numbers[np.ix_(layout.body, layout.measured[1:51])].T
    if not len(spectra) or not is_smooth(spectra):
        return None
    if len(header) != 1 or names.words(heading) in ("", "x") or heading in names.SAMPLE:
        return Verdict(True, reason)
    # Under another heading it may be the time of a process log, or the level of a calibration.
    return Verdict(False, is_doubtful=len(spectra) >= 3)


def _has_label_row(grid: Grid, layout: Layout) -> bool:
    """MetaboAnalyst's second row: `Label, healthy, healthy, ill, ill`."""
    for row in [*layout.header, *layout.body[:1].tolist()]:
        texts = grid.row(row)
        heading = texts[layout.name_column]
        values = [texts[c] for c in layout.measured if texts[c] and c != layout.name_column]
        if len(set(values)) == len(values):
            continue
        is_grouping = len(values) >= 4 and 2 <= len(set(values)) <= len(values) * 0.6
        if heading in names.CLASS and row not in layout.header:
            # A sample may be called "Control group", but then its values are no codes or words.
            return is_grouping and all(v.isdigit() or parse_number(v) is None for v in values)
        if heading in names.CLASS and len(layout.header) > 1:
            return True
        if (
            is_grouping
            and row in layout.header[1:]
            and heading
            and len(layout.columns) - len(layout.measured) == 1
            and min(Counter(values).values()) >= 2
            and len(set(grid.row(layout.header[0]))) > len(values) * 0.9
            and not (is_unit_row(values) or is_type_row(values))
        ):
            return True
    return False


def _score_names(grid: Grid, layout: Layout, top: list[str], down: list[str]) -> int:
    """Evidence for samples in columns: 2 or more decides."""
    body = layout.body[:2000]
    first = int(layout.columns[0])
    corner = top[first]
    if len(body) < 2 or grid.kinds[body[0], first] != TEXT or len(layout.measured) < 3:
        return 0
    if any(name in names.CLASS or name in names.REPLICATE for name in top):
        return 0
    across = [top[column] for column in layout.measured]

    score = 3 * (corner in names.FEATURE) + (corner in names.SUBSTANCE)
    score -= 2 * (corner in names.SAMPLE or corner in names.SUBJECT or corner in names.DESIGN)
    score += 3 * (_share(DATA_FILE, across) > 0.3 or _share(_SAMPLE_LIKE, across) > 0.4)
    score -= 3 * (_share(_SAMPLE_LIKE, down) > 0.4)
    score += 3 * (sum(bool(_FEATURE_LIKE.fullmatch(name)) for name in down) > len(down) / 2)
    score -= 3 * (sum(bool(_FEATURE_LIKE.fullmatch(name)) for name in across) > len(across) / 2)
    score += _serial_evidence(across) - _serial_evidence(down)

    # Features differ in size far more than samples do.
    values = np.abs(grid.numbers[np.ix_(body, layout.measured[:2000])])
    usable = values > 0
    if usable.mean() > 0.5 and min(values.shape) >= 4:
        sizes = np.ma.masked_array(np.log(np.where(usable, values, 1)), ~usable)
        by_row, by_column = sizes.mean(axis=1).var(), sizes.mean(axis=0).var()
        left = sizes.var() - by_row - by_column
        score += by_row > 5 * by_column and by_row > left
        score -= 2 * (by_column > 5 * by_row and by_column > left)
    return int(score)


def _share(pattern: re.Pattern[str], texts: list[str]) -> float:
    return sum(bool(pattern.search(text)) for text in texts) / len(texts)


def _serial_evidence(texts: list[str]) -> int:
    """1 for names numbered as samples are (`HU_011`), -1 for numbered variables (`V1`)."""
    shapes = Counter(re.sub(r"\d+", "#", text.casefold()) for text in texts)
    if sum(n for shape, n in shapes.most_common(4) if "#" in shape and n > 1) < 0.8 * len(texts):
        return 0
    return -1 if _NUMBERED_VARIABLE.fullmatch(shapes.most_common(1)[0][0]) else 1
