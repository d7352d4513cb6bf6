"""The `aliquot` command.

Each command imports what it needs itself, so that help is quick, and a busy port is reported before
a second is spent on loading.
"""

import io
import sys

import click

from aliquot.cli.database import backup, migrate, restore
from aliquot.cli.predicting import predict
from aliquot.cli.serving import serve, worker
from aliquot.cli.users import user
from aliquot.errors import InputError, SetupError


@click.group(commands=[serve, worker, predict, migrate, backup, restore, user])
@click.version_option(package_name="aliquot")
def cli() -> None:
    """Chemometrics with honest cross-validation. With no command, runs `serve`."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # On Windows a pipe or a file has a code page, which lacks most of the letters of names.
        sys.stdout.reconfigure(errors="backslashreplace")
    first = sys.argv[1] if sys.argv[1:] else "--"
    if first.startswith("--") and first not in ("--help", "--version"):
        sys.argv.insert(1, "serve")
    try:
        cli(prog_name="aliquot")  # Reading sys.argv itself, click expands *.csv on Windows.
    except (SetupError, InputError) as error:
        sys.exit(str(error))
