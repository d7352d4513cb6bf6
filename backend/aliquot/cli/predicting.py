"""Predicting with a model's file, with no server."""

import json
import sys
from pathlib import Path
from typing import Any, Literal

import click

from aliquot.errors import SetupError

_EXISTING = click.Path(exists=True, path_type=Path)


@click.command()
@click.argument("model", type=_EXISTING)
@click.argument("files", metavar="FILE...", type=_EXISTING, nargs=-1, required=True)
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the CSV to this file. PowerShell's > would change its encoding.",
)
@click.option("--level", type=click.Choice(["samples", "rows"]), default="samples")
@click.option("--plate-map", type=_EXISTING, help="For plates laid out in another way.")
@click.option("--options", default="{}", metavar="JSON", help="Those of an upload.")
@click.option("--low", type=float, help="The low specification limit.")
@click.option("--high", type=float, help="The high specification limit.")
@click.option("--accept", multiple=True, metavar="CLASS", help="A class that passes. Repeatable.")
@click.option(
    "--skip-unreadable", is_flag=True, help="Leave out, and name, files that cannot be read."
)
def predict(
    model: Path,
    files: tuple[Path, ...],
    output: Path | None,
    level: Literal["samples", "rows"],
    plate_map: Path | None,
    options: str,
    low: float | None,
    high: float | None,
    accept: tuple[str, ...],
    skip_unreadable: bool,
) -> None:
    """Predict files, folders or zips of new samples with a model's file, and print CSV."""
    from aliquot.library.predicting import load_model

    try:
        chosen: dict[str, Any] = dict(json.loads(options), plate_map=plate_map)
    except (ValueError, TypeError):
        raise SetupError('--options takes a JSON object, such as {"sheet": "Day 2"}.') from None
    if output and output.exists() and any(map(output.samefile, (model, *files))):
        raise SetupError(f"{output} is being read. Choose another name for --output.")
    loaded = load_model(model)
    limits = {"low": low, "high": high, "accepted": list(accept)}
    chosen.setdefault("limits", limits)
    chosen.setdefault("skip_unreadable", skip_unreadable)
    predictions = loaded.predict(files, **chosen)
    content = predictions.to_csv(level).encode()
    try:
        if output:
            output.write_bytes(content)
        else:
            sys.stdout.buffer.write(content)
    except OSError as error:
        raise SetupError(f"{output or 'The CSV'} cannot be written: {error.strerror}.") from None
    unsaid = (each for each in loaded.card.warnings if each not in "".join(predictions.warnings))
    for warning in (*unsaid, *predictions.warnings):
        click.echo(f"Warning: {warning}", err=True)
    click.echo(f"{loaded.name}, version {loaded.version}. {predictions.summary}", err=True)
