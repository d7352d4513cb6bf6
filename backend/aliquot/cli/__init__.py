"""The `aliquot` command.

Each command imports what it needs itself, so that help is quick, and a busy port is reported before
a second is spent on loading.
"""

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
    arguments = sys.argv[1:]
    first = arguments[0] if arguments else "--"
    if first.startswith("--") and first not in ("--help", "--version"):
        arguments.insert(0, "serve")
    try:
        cli(arguments, prog_name="aliquot")
    except (SetupError, InputError) as error:
        sys.exit(str(error))
