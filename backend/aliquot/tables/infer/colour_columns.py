"""Further colour features for a table that holds red, green and blue."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from aliquot.errors import InputError, listing
from aliquot.tables.formats import colour
from aliquot.tables.layouts.frame import unique_names
from aliquot.tables.notes import quoted
from aliquot.tables.photo_schemas import Colour
from aliquot.tables.table import Role, Table

_CHANNEL = re.compile(r"(?<![^\W\d_])(?:r|g|b|red|green|blue)(?![^\W\d_])", re.IGNORECASE)
_AFTER = re.compile("after", re.IGNORECASE)
_FIELD = "options.photo.colour"
Around = tuple[str, str]
"""What stands before and after the channel in a column's name."""


def find_triples(names: Sequence[str]) -> dict[Around, list[str]]:
    """The red, green and blue columns of each spot: `dye1_R`, `R1`, `Red (mean)`."""
    found: dict[Around, dict[str, str]] = {}
    for name in names:
        for match in _CHANNEL.finditer(name):
            around = name[: match.start()], name[match.end() :]
            found.setdefault(around, {})[match[0][0].upper()] = name
    return {around: [own[c] for c in "RGB"] for around, own in found.items() if len(own) == 3}


def with_colours(table: Table, colours: Sequence[Colour], roles: Mapping[str, Role]) -> Table:
    """Each spot's features stand together. Without `rgb`, its own three become metadata."""
    if not (triples := find_triples(table.feature_names)):
        message = "Colour features need columns of red, green and blue, such as dye1_R, dye1_G and"
        raise InputError(f"{message} dye1_B, or a photograph.", _FIELD)
    values = dict(zip(table.feature_names, table.features.T, strict=True))
    rgb = {around: np.column_stack([values[n] for n in own]) for around, own in triples.items()}
    _check_levels(rgb, triples)
    befores = _befores(list(triples))
    following: dict[str, list[str]] = {}
    sensors = dict(zip(table.feature_names, table.sensors, strict=True))
    for around, own in triples.items():
        made = colour.channels(rgb[around], set(colours) - {"rgb"})
        if around in befores and colour.DELTA_E in made:
            made[colour.DELTA_E] = colour.delta_e(rgb[around], rgb[befores[around]])[:, 0]
        elif around in befores.values():
            made.pop(colour.DELTA_E, None)
        names = unique_names((each.join(around) for each in made), [*table.annotations, *values])
        values |= dict(zip(names, made.values(), strict=True))
        following[max(own, key=table.feature_names.index)] = names
        sensor = sensors[own[0]] if sensors[own[0]] != own[0] else "".join(around).strip("_ -.")
        sensors |= dict.fromkeys([*own, *names], sensor or "colour")
    demoted = [] if "rgb" in colours else [name for own in triples.values() for name in own]
    demoted = [name for name in demoted if roles.get(name) != "feature"]
    demoted += [name for name in values if roles.get(name, "feature") != "feature"]
    whole = Table(list(values), list(values), np.column_stack(list(values.values())), {})
    annotations = table.annotations | {name: whole.column(name) for name in demoted}
    order = [each for name in table.column_names for each in (name, *following.get(name, []))]
    features = [name for name in order if name not in annotations]
    places = {name: place for place, name in enumerate(values)}
    return replace(
        table,
        column_names=order,
        feature_names=features,
        features=whole.features[:, [places[name] for name in features]].copy(),
        annotations=annotations,
        stated_sensors={name: sensors[name] for name in features},
        derivation=_described(colours, bool(befores)),
    )


def _described(colours: Sequence[Colour], has_befores: bool) -> str:
    spaces = "; ".join(space.words for space in colour.chosen_spaces(colours))
    reference = "the colour before exposure" if has_befores else "white"
    distance = f" {colour.DELTA_E} was measured from {reference}." * ("delta_e" in colours)
    return f"The table's red, green and blue levels were expressed as {spaces}.{distance}"


def colour_sources(trained: Table, features: Sequence[str]) -> list[str]:
    """The columns of a file from which `with_colours` gives these features of a table."""
    triples = find_triples(trained.column_names)
    befores = _befores(list(triples))
    sources = {
        channel.join(around): own + triples[befores.get(around, around)]
        for around, own in triples.items()
        for space in colour.SPACES.values()
        for channel in space.channels
    }
    return list(dict.fromkeys(each for name in features for each in sources.get(name, [name])))


def with_colour_features(table: Table, colours: Sequence[Colour], features: Sequence[str]) -> Table:
    """New samples with these features, in this order, as far as their colours give them."""
    if not find_triples(table.feature_names):
        return table
    wanted = set(features)
    kept = {name: column for name, column in table.annotations.items() if name not in wanted}
    order = [name for name in table.column_names if name in kept or name not in table.annotations]
    table = with_colours(
        replace(table, annotations=kept, column_names=order), [*colours, "rgb"], {}
    )
    places = {name: place for place, name in enumerate(table.feature_names)}
    names = [name for name in features if name in places]
    values = table.features[:, [places[name] for name in names]].copy()
    return replace(table, column_names=[*kept, *names], feature_names=names, features=values)


def _befores(spots: list[Around]) -> dict[Around, Around]:
    """By spot whose name says `after`, the one that says `before`."""
    by_name = {"|".join(around).lower(): around for around in spots}
    return {
        around: by_name[before]
        for name, around in by_name.items()
        if (before := _AFTER.sub("before", name)) != name and before in by_name
    }


def _check_levels(rgb: dict[Around, colour.Values], triples: dict[Around, list[str]]) -> None:
    odd = [triples[a][0] for a, levels in rgb.items() if ((levels < 0) | (levels > 255)).any()]
    if not odd and not any((levels > 1).any() for levels in rgb.values()):
        odd = [own[0] for own in triples.values()]
    if odd:
        raise InputError(
            "Colour features need levels from 0 to 255, not differences or another scale. "
            f"See the colours that begin with {listing(map(quoted, odd))}.",
            _FIELD,
        )
