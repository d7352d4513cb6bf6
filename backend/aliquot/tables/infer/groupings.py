"""Rules that say which rows are one sample, and the ways in which names propose one."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from aliquot.errors import InputError, listing
from aliquot.tables import vocabulary
from aliquot.tables.cells.notation import without_spacing
from aliquot.tables.groups import codes_of
from aliquot.tables.options import Blocks, ByName, Grouping, Recordings
from aliquot.tables.table import Annotation

_AMOUNT = r"\d+(?:[.,]\d+)?(?= ?(?:%|(?:pp[mbt]|[mµμun]?(?:M|mol|g))(?![^\W\d_])))"
_WORD = r"[^\W\d_]+?(?:(?<=[a-z])(?=[A-Z])|(?![^\W\d_]))"
_RUN = re.compile(rf"{_AMOUNT}|\d+|{_WORD}|['\"\u2019\u2032\u2033*]+$")
_DATE = re.compile(r"\d{1,4}([-/.:])\d\d?\1\d{2,4}([ T][\d:.]+)?")
_TIME_STAMP = re.compile(r"(?<!\d)[0-2]\d(?::[0-5]\d:[0-5]\d|(?:-[0-5]\d){2}-\d{3})(?!\d)")
_SEPARATORS = " _.,;:#/\\|-"
_FIRST_PLACES = {"", "1", "a", "i"}
_MOST_RUNS = 10
_MOST_LEADING_RUNS = 4
_LONGEST_NAME = 300


def sample_names(rule: Grouping, annotations: Mapping[str, Annotation], n_rows: int) -> list[str]:
    """For each row; "" where the rule's column is empty."""
    match rule:
        case ByName():
            return stems(annotations[rule.column].text, rule)
        case Blocks():
            return [f"Sample {row // rule.n + 1}" for row in range(n_rows)]
        case Recordings():
            return [f"Recording {run + 1}" for run in runs_of(rule, annotations, n_rows).tolist()]


def columns_of(rule: Grouping) -> list[str]:
    if isinstance(rule, Recordings):
        return [*rule.columns, *filter(None, [rule.clock])]
    return [rule.column] if isinstance(rule, ByName) else []


def check_columns(rule: Grouping, annotations: Mapping[str, Annotation], field: str) -> None:
    if unknown := [name for name in columns_of(rule) if name not in annotations]:
        raise InputError(
            f"Replicates cannot be grouped by {listing(unknown)}, which is no sample or metadata "
            f"column. The table has {listing(annotations) or 'only features'}.",
            field,
        )


def runs_of(
    rule: Recordings, annotations: Mapping[str, Annotation], n_rows: int
) -> NDArray[np.intp]:
    starts = np.zeros(n_rows, dtype=bool)
    for name in rule.columns:
        starts[1:] |= np.diff(codes_of(annotations[name].text)) != 0
    if rule.clock and (times := annotations[rule.clock].numbers) is not None:
        starts[1:] |= np.diff(times) < 0
    return np.cumsum(starts, dtype=np.intp)


def stems(names: Sequence[str], rule: ByName) -> list[str]:
    if rule == ByName(column=rule.column):
        return list(names)
    cut = {name: _cut(name, rule)[0] for name in dict.fromkeys(names)}
    found = {stem for name, stem in cut.items() if stem != name}
    spelling: dict[str, str] = {}
    for name, stem in cut.items():
        # `tea 1` beside `tea 1 (2)` is the first replicate, and has nothing to lose.
        stem = name if name in found else stem
        cut[name] = spelling.setdefault(without_spacing(stem), stem)
    return [cut[name] for name in names]


def _cut(name: str, rule: ByName) -> tuple[str, str]:
    """The stem, and what was dropped, with `|` in the stem's place."""
    spans = [run.span() for run in _RUN.finditer(name, 0, _LONGEST_NAME)]
    kept = range(len(spans))[rule.start : rule.stop]
    if not kept:
        return name, "|"
    start = spans[kept[0]][0] if kept[0] else 0
    stem = name[start : spans[kept.stop][0]] if kept.stop < len(spans) else name[start:]
    if kept.stop < len(spans):
        stem = stem.rstrip(_SEPARATORS + "([{")
    dropped = f"{name[:start]}|{name[start + len(stem) :]}"
    if rule.skip is not None and -len(kept) < rule.skip < len(kept) - 1:
        first, last = (end - start for end in spans[kept[rule.skip]])
        stem, dropped = f"{stem[:first]}*{stem[last:]}", dropped + stem[first:last]
    return stem, dropped


@dataclass(frozen=True)
class Cut:
    """A way to shorten the names, and what the dropped part says by itself."""

    rule: ByName
    counts: bool = False
    """It is set off from the stem, and runs 1, 2, 3 or a, b, c again for stem after stem."""
    is_suffix: bool = False
    """It counts, and ends the name with no word of its own: `oil3_a`."""
    is_declared: bool = False
    """It counts under a word that a column of replicate numbers could be headed with."""


def propose_cuts(column: str, names: Sequence[str]) -> Iterator[Cut]:
    """Each different way in which dropping runs of letters or digits makes some names equal."""
    distinct = list(dict.fromkeys(names))
    runs = [tuple(_RUN.findall(name, 0, _LONGEST_NAME)) for name in distinct]
    is_date = all(map(_DATE.fullmatch, distinct))
    seen = {np.arange(len(runs)).tobytes()}
    # `5 ppb standard` is another solution than `1 ppb standard`, unless a number names its source.
    has_standards = sum(bool(re.fullmatch(rf"{_AMOUNT}\D+", name)) for name in distinct) > 2
    for start, stop, skip in _ways(min(_MOST_RUNS, max(map(len, runs)))):
        if (start and has_standards) or (stop and _ends_in_time_stamp(distinct[0], stop)):
            continue
        kept = [each[start:stop] or each for each in runs]
        if skip is not None:
            kept = [each[:skip] + each[skip:][1:] for each in kept]
        if (key := codes_of(kept).tobytes()) not in seen:
            seen.add(key)
            rule = ByName(column=column, start=start, stop=stop, skip=skip)
            yield Cut(rule) if is_date else _read_dropped(rule, distinct, runs, len(set(kept)))


def _ends_in_time_stamp(name: str, stop: int) -> bool:
    """Files that were saved in the same minute are neighbours in a series, not replicates."""
    stamp = _TIME_STAMP.search(name, 1, _LONGEST_NAME)
    ends = [run.end() for run in _RUN.finditer(name, 0, _LONGEST_NAME)][:stop]
    return bool(stamp and ends and stamp.start() < ends[-1] < stamp.end())


def _ways(n_runs: int) -> Iterator[tuple[int, int | None, int | None]]:
    """Those that drop least, and count from the name's end, first: they suit new names best."""
    stops = [None, *range(-1, -n_runs, -1), *range(n_runs - 1, 0, -1)]
    for start, stop in product(range(min(n_runs, _MOST_LEADING_RUNS + 1)), stops):
        if stop is None or start < (stop if stop > 0 else n_runs + stop):
            yield start, stop, None
    for start in range(-1, -n_runs, -1):
        yield start, None, None
    for skip in (*range(-2, -n_runs, -1), *range(1, n_runs - 1)):
        yield 0, None, skip


def _read_dropped(rule: ByName, names: list[str], runs: list[tuple[str, ...]], n_stems: int) -> Cut:
    def at(position: int) -> list[str]:
        return ["".join(each[position : position + 1 or None]).lower() for each in runs]

    def word_at(position: int) -> str:
        words = set(at(position)) - {""}
        return word if len(words) == 1 and (word := words.pop()).isalpha() else ""

    place = next(each for each in (rule.skip, rule.stop, rule.start - 1) if each is not None)
    word = word_at(place - 1) if place else ""
    if place == rule.stop and word and any(each[rule.start : place - 1] for each in runs):
        rule = rule.model_copy(update={"stop": place - 1})  # `line` goes with its number.
    elif place == rule.stop and place != -1 and (word := word_at(place)):
        place += 1
    elif place == rule.stop:
        word = ""
    places = {each.lstrip("0") for each in at(place)}
    numbers = [int(each) for each in places if each.isdecimal()]
    if "a" in places:  # `A`, `L`, `N` are initials, and do not count.
        numbers += [ascii_lowercase.find(each) + 1 for each in places if len(each) == 1]
    is_series = len(places) > 1 and not places.isdisjoint(_FIRST_PLACES)
    is_decimal = place != 0 and set(at(place - 1)) == {"0"}  # `glucose 0.1`, `glucose 0.2`
    if not is_series or is_decimal or max(numbers, default=0) > 2 * len(places):
        return Cut(rule)
    is_declared = word in vocabulary.REPLICATE and (n_stems > 1 or rule.stop == place - 1)
    stem, dropped = _cut(max(names[:20], key=len), rule)
    is_set_off = not (stem[-1].isalpha() and dropped.partition("|")[2][:1].isalnum())
    recurs = len(places) <= 0.7 * len(names)
    counts = is_declared or (recurs and is_set_off and (rule.stop, rule.skip) != (None, None))
    is_suffix = counts and rule.stop is not None and rule.start == 0 and word in ("", "r")
    return Cut(rule, counts, is_suffix, is_declared)


@dataclass(frozen=True)
class Habit:
    """How a table's names were cut into samples, without the names."""

    rule: ByName
    shapes: list[str]
    """Of what was dropped."""
    is_numbered: bool
    """Every sample's name holds a digit."""

    def fits(self, names: list[str]) -> bool:
        """Whether new names are written in the same way."""
        arrived, fitting = [_cut(name, self.rule) for name in names[:2000]], set(self.shapes)
        if np.mean([_shape(dropped) in fitting for _, dropped in arrived]) < 0.5:
            return False
        # `Unknown_1` to `Unknown_6` are six samples, where the experiment had `oil3_1`.
        first, dropped = arrived[0]
        is_serial = all(stem == first for stem, _ in arrived) and not re.search(
            r"[^\W\d_]", dropped
        )
        return not (is_serial and self.is_numbered) or any(map(str.isdecimal, first))


def find_habit(column: str, names: list[str], samples: list[str]) -> Habit | None:
    """The cut that made these samples of these names."""
    sample_of = dict(zip(names[:2000], samples, strict=False))
    names, wanted = list(sample_of), codes_of(list(sample_of.values()))
    rules = (cut.rule for cut in propose_cuts(column, names))
    rule = next((r for r in rules if np.array_equal(codes_of(stems(names, r)), wanted)), None)
    if rule is None:
        return None
    known = [_cut(name, rule) for name in names]
    is_numbered = all(any(map(str.isdecimal, stem)) for stem, _ in known)
    return Habit(rule, sorted({_shape(dropped) for _, dropped in known}), is_numbered)


def _shape(text: str) -> str:
    return _RUN.sub(lambda run: "9" if run[0][0].isdecimal() else "a", without_spacing(text))
