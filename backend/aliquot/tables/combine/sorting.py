"""Which of the files that came together are measurements, and which are tables to join."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from aliquot.errors import InputError, Problem, listing
from aliquot.tables.combine.opening import Opened, open_all
from aliquot.tables.formats.pictures import is_picture
from aliquot.tables.formats.source import Source
from aliquot.tables.layouts.frame import match_names
from aliquot.tables.limits import MEGABYTE
from aliquot.tables.notes import Note, fix, info
from aliquot.tables.options import FileOptions, FolderOptions, JoinOptions

_MOST_REFERENCES = 50
_LARGEST_REFERENCE = 2 * MEGABYTE
"""Further files that are all larger are not parsed a second time to look for one."""


@dataclass(frozen=True)
class Sorted:
    measurements: list[Source]
    """The first can be read, if any can."""
    references: list[tuple[Source, JoinOptions]]
    notes: list[Note]


def sort_files(
    sources: Sequence[Source], options: FolderOptions, features: Sequence[str] | None = None
) -> Sorted:
    """A table that lacks most of the `features` is tried as a reference; joining it will tell.

    Without `features`, they are those of the files that hold the most numbers.
    """
    skipped = set(options.skip_files)
    notes = []
    if left_out := [each.filename for each in sources if each.filename in skipped]:
        again = fix("Read them after all", skip_files=[])
        notes.append(info("skipped", f"Skipped: {listing(left_out, 5)}.", again))
    kept = [each for each in sources if each.filename not in skipped]
    files = [each for each in kept if each.filename not in options.joins]
    if not files:
        raise InputError("No file of measurements is left.", "options.skip_files")
    is_all_large = all(len(each.content) > _LARGEST_REFERENCE for each in files)
    if len(files) > 1 and not (features and is_all_large):
        files = _measurements(files, options, features)
    names = {each.filename for each in files}
    references = [
        (each, options.joins.get(each.filename, JoinOptions(fill_gaps=True)))
        for each in kept
        if each.filename not in names
    ]
    return Sorted(files, references, notes)


def _measurements(
    files: list[Source], options: FileOptions, features: Sequence[str] | None
) -> list[Source]:
    opened = list(open_all([(each, options) for each in files]))
    if any(found.is_spectrum for found in opened):  # A picture beside spectra shows the specimen.
        stray = Opened(problem=Problem(field="file", message="It is a picture."))
        opened = [stray if is_picture(found.plates) else found for found in opened]
    if plates := [each for each, found in zip(files, opened, strict=True) if found.plates]:
        # A plate map stays with its plates, and so does a file that must be refused.
        pairs = zip(files, opened, strict=True)
        return plates + [f for f, o in pairs if not o.plates and (o.could_be_map or o.problem)]
    if features is None:
        weights: Counter[tuple[str, ...]] = Counter()
        for each in opened:
            if each.is_spectrum or each.features:
                weights[tuple(each.features)] += each.n_values
        features = max(weights, key=weights.__getitem__, default=())

    def fits(found: Opened) -> bool:
        if found.is_spectrum or not features:
            return found.is_spectrum
        return found.features == features or (
            2 * len(match_names(found.names, features)) >= len(features)
        )

    fitting = [each for each, found in zip(files, opened, strict=True) if fits(found)]
    odd = [each for each, found in zip(files, opened, strict=True) if not fits(found)]
    if not fitting:
        return files
    tables = set()
    if len(odd) <= _MOST_REFERENCES:
        # What is said of the measurements' layout does not hold for a reference table.
        plain = open_all([(each, FileOptions()) for each in odd])
        tables = {
            f.filename
            for f, found in zip(odd, plain, strict=True)
            if not (found.problem or is_picture(found.plates))
        }
    # The first file decides the layout, and the map of a blank may be too dark to be known as one.
    pairs = zip(files, opened, strict=True)
    maps = [each for each, found in pairs if found.is_unfolded and fits(found)]
    first = maps[0] if 2 * len(maps) >= len(fitting) else fitting[0]
    return [first, *(each for each in files if each is not first and each.filename not in tables)]
