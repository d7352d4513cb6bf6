"""Photographs as plates whose reads are colour channels."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from aliquot.errors import InputError, listing
from aliquot.tables.formats import colour
from aliquot.tables.formats.plate import Plate, Plates, Read
from aliquot.tables.formats.source import Source
from aliquot.tables.notes import Note, error, info, quoted, warning
from aliquot.tables.options import FileLayout
from aliquot.tables.photo_schemas import Colour, PhotoOptions, PhotoView
from aliquot.tables.plate_schemas import PlatesView, well_name
from aliquot.tables.plates.photos.isolated import sample_picture
from aliquot.tables.plates.photos.placing import Sampled

_DARKEST_WHITE = 40
_AT_ONCE = min(os.cpu_count() or 1, 4)


@dataclass(frozen=True)
class Photos:
    held: list[Plates]
    """One for each file, as is each view."""
    views: list[PhotoView]
    options: PhotoOptions
    notes: list[Note]


def read_photos(
    sources: Sequence[Source], sent: PhotoOptions | None, trained: PlatesView | None
) -> Photos:
    """`trained` are the plates behind a model, whose settings fill in what is not said."""
    stored = trained and trained.photo_options
    options = _inherited(sent or PhotoOptions(), trained)
    sampled = _sample_all(sources, options)
    # ΔE from a blank or from time zero is worked out from CIELAB, wanted or not.
    aids: list[Colour] = ["lab"] if "delta_e" in options.colour else []
    wanted = {name for space in colour.chosen_spaces(options.colour) for name in space.channels}
    held, views = [], []
    for source, each in zip(sources, sampled, strict=True):
        rgb = each.colours
        if each.white is not None and each.white.min() >= _DARKEST_WHITE:
            rgb = colour.balanced(rgb, each.white)
        reads = [
            Read(name, values[None], is_aid=name not in wanted)
            for name, values in colour.channels(rgb, options.colour + aids).items()
        ]
        outside = frozenset(well_name(*at) for at in np.argwhere(np.isnan(rgb[..., 0])).tolist())
        plate = Plate(reads, date=each.survey.date, unread=outside)
        held.append(Plates([plate], _origin(options), FileLayout(format="picture")))
        views.append(_view(source, each, rgb))
    notes = _gathered_notes(sources, sampled, options)
    if stored and bool(stored.white) != bool(options.white):
        message = f"The model's photographs were{'' if stored.white else ' not'} white-balanced"
        notes.append(warning("other_white_balance", f"{message}, unlike these."))
    return Photos(held, views, options, notes)


def _inherited(sent: PhotoOptions, trained: PlatesView | None) -> PhotoOptions:
    """Stored corners say which is A1. A new plate seldom lies just where the old ones did."""
    if not (trained and (stored := trained.photo_options)):
        return sent
    fields = {
        "corners": None if sent.a1 else stored.corners,
        "follow": not sent.corners,
    }
    fields |= sent.model_dump(exclude_unset=True)
    return stored.model_copy(update=fields | {"colour": stored.colour})


def _sample_all(sources: Sequence[Source], options: PhotoOptions) -> list[Sampled]:
    """A picture in doubt is searched again for the shape that the clear ones have."""

    def sample(source: Source, options: PhotoOptions = options) -> Sampled:
        try:
            return sample_picture(source.content, source.filename, options)
        except InputError as refusal:
            lead = f"{source.filename}: " * (len(sources) > 1)
            raise InputError(f"{lead}{refusal}", "file") from refusal

    threads = ThreadPoolExecutor(_AT_ONCE)
    try:
        sampled = list(threads.map(sample, sources))
    finally:
        threads.shutdown(cancel_futures=True)
    if not (shapes := Counter(each.grid.shape for each in sampled if not each.grid.doubt)):
        return sampled
    [(usual, _)] = shapes.most_common(1)
    alike = options.model_copy(update={"rows": usual[0], "columns": usual[1]})
    return [
        sample(source, alike) if each.grid.doubt and each.grid.shape != usual else each
        for source, each in zip(sources, sampled, strict=True)
    ]


def _view(source: Source, sampled: Sampled, rgb: colour.Values) -> PhotoView:
    grid = sampled.grid
    return PhotoView(
        file=source.filename,
        width=sampled.survey.size[0],
        height=sampled.survey.size[1],
        rows=grid.shape[0],
        columns=grid.shape[1],
        corners=grid.corners.tolist(),
        found=grid.is_found,
        doubt=grid.doubt,
        spot=grid.spot,
        white=None if sampled.white_at is None else sampled.white_at.clip(-1e6, 1e6).tolist(),
        colours=[
            None if np.isnan(each[0]) else f"#{each.astype(np.uint8).tobytes().hex()}"
            for each in rgb.reshape(-1, 3).clip(0, 255).round()
        ],
        picture=sampled.survey.url,
    )


def _gathered_notes(
    sources: Sequence[Source], sampled: Sequence[Sampled], options: PhotoOptions
) -> list[Note]:
    """Each once, with the files that it is about."""
    found: dict[str, tuple[Note, list[str]]] = {}
    for source, each in zip(sources, sampled, strict=True):
        for note in _notes(each, options):
            found.setdefault(note.message, (note, []))[1].append(quoted(source.filename))
    notes = [
        note.model_copy(update={"message": f"{listing(files, 4)}: {note.message}"})
        if len(files) < len(sources)
        else note
        for note, files in found.values()
    ]
    if len(shapes := {"{} x {}".format(*each.grid.shape) for each in sampled}) > 1:
        message = f"The pictures seem to have different grids: {listing(sorted(shapes))}."
        notes.append(
            warning("photo_shapes", f"{message} If they do not, set the rows and columns.")
        )
    if unknown := options.pictures.keys() - {source.filename for source in sources}:
        message = (
            f"Given corners, but not among the pictures: {listing(map(quoted, sorted(unknown)))}."
        )
        notes.append(warning("unknown_pictures", message))
    return notes


def _notes(sampled: Sampled, options: PhotoOptions) -> Iterator[Note]:
    grid, white = sampled.grid, sampled.white
    advice = "Check the rows and columns, and drag the four corners onto the corner wells."
    if np.isnan(sampled.colours).all():
        cause = "the corners lie outside the picture" if grid.is_usable else grid.doubt
        yield error("photo_no_grid", f"No colours were taken: {cause}. {advice}")
        return
    if grid.doubt:
        yield warning("photo_grid_doubtful", f"The grid is in doubt: {grid.doubt}. {advice}")
    if grid.is_found and not (options.a1 or options.corners):
        x, y = grid.corners[0] - grid.corners.mean(axis=0)
        corner = f"{'top' if y <= 0 else 'bottom'} {'left' if x <= 0 else 'right'}"
        message = f"A1 is taken to be the {corner} well. A plate looks the same turned round"
        yield info("photo_a1", f"{message}, so check it.")
    if white is not None and not white.min() >= _DARKEST_WHITE:
        problem = "lies outside the picture" if np.isnan(white[0]) else "is too dark to balance by"
        yield error("photo_white", f"The white patch {problem}. Choose another.")
    elif white is not None and white.min() < 0.6 * white.max():
        yield warning("photo_white", "The white patch is strongly coloured. Check where it lies.")
    elif white is not None and white.max() >= 255:
        message = "The white patch is overexposed, so it hides some of the light's colour."
        yield warning("photo_white", f"{message} Choose a greyer one.")
    if (n_pages := sampled.survey.n_pages) > 1:
        message = f"Only the first of the file's {n_pages} pictures is read."
        yield info("photo_pages", f"{message} Save the others as files of their own.")


def _origin(options: PhotoOptions) -> str:
    width = f"{options.spot:g}" if options.spot else "at most 0.3"
    balance = ", white-balanced in linear light on a reference patch" if options.white else ""
    spaces = "; ".join(space.words for space in colour.chosen_spaces(options.colour))
    return (
        "photographs (each well's colour was the median, taken as the mean of the middle fifth "
        "of the pixels without glare, of a central spot "
        f"{width} of the well spacing across{balance}, expressed as {spaces})"
    )
