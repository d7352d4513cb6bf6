"""The commands for the database as a whole."""

from pathlib import Path

import click

from aliquot.cli.options import data_dir_option, load_settings, open_session


@click.command()
@data_dir_option
def migrate(data_dir: Path | None) -> None:
    """Bring the database up to date. The other commands do so too."""
    with open_session(data_dir, may_create=True):
        click.echo("The database is up to date.")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_dir_option
def backup(file: Path, data_dir: Path | None) -> None:
    """Copy the SQLite database to FILE. The server may be running."""
    from aliquot.storage import back_up

    back_up(load_settings(data_dir=data_dir), file)
    click.echo(f"Backed up to {file}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_dir_option
def restore(file: Path, data_dir: Path | None) -> None:
    """Replace the SQLite database with the backup in FILE. Stop the server first."""
    from aliquot.storage import restore

    restore(load_settings(data_dir=data_dir), file)
    click.echo(f"Restored from {file}.")
