"""The commands under `aliquot user`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from aliquot.cli.options import data_dir_option, open_session
from aliquot.errors import SetupError

if TYPE_CHECKING:
    from sqlalchemy.orm import Session

    from aliquot.accounts.models import User


@click.group()
def user() -> None:
    """Manage accounts."""


def _existing_user(session: "Session", name: str) -> "User":
    from aliquot.accounts.service import find_user

    if account := find_user(session, name):
        return account
    raise SetupError(f"There is no account called {name}; make it with `aliquot user add`.")


def _active_user(session: "Session", name: str) -> "User":
    if (account := _existing_user(session, name)).is_active:
        return account
    raise SetupError(f"{name} is disabled; enable it first with `aliquot user password`.")


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _read_password() -> str:
    if sys.stdin.isatty():
        return str(click.prompt("Password", hide_input=True, confirmation_prompt=True))
    return sys.stdin.readline().rstrip("\r\n")


@user.command()
@click.argument("name")
@click.option("--admin", is_flag=True, help="May open /admin.")
@data_dir_option
def add(name: str, admin: bool, data_dir: Path | None) -> None:
    """Make an account. The password is asked for, or read from a pipe.

    The first account inherits the experiments that were made without one.
    """
    from aliquot.ownership import add_user, count_experiments

    with open_session(data_dir, may_create=True) as session:
        account = add_user(session, name, _read_password(), admin)
        inherited = dict(count_experiments(session))[account]
    click.echo(f"Made the account {account.name}.")
    if inherited:
        click.echo(f"As the first account, it inherits {_count(inherited, 'experiment')}.")


@user.command()
@click.argument("name")
@data_dir_option
def token(name: str, data_dir: Path | None) -> None:
    """Print a new API token."""
    from aliquot.accounts.service import issue_token

    with open_session(data_dir) as session:
        click.echo(issue_token(session, _active_user(session, name), "Command line")[1])


@user.command()
@click.argument("name")
@data_dir_option
def password(name: str, data_dir: Path | None) -> None:
    """Set a new password, which also enables a disabled account."""
    from aliquot.accounts.service import set_password

    with open_session(data_dir) as session:
        account = _existing_user(session, name)
        account.is_active = True
        set_password(session, account, _read_password())
    click.echo(f"Changed the password of {account.name}.")


@user.command()
@click.argument("name")
@data_dir_option
def disable(name: str, data_dir: Path | None) -> None:
    """Shut an account out and revoke its tokens. Its experiments stay."""
    from aliquot.accounts.service import disable_user

    with open_session(data_dir) as session:
        disable_user(session, _existing_user(session, name))
    click.echo(f"Disabled {name}.")


@user.command()
@click.argument("name")
@data_dir_option
def promote(name: str, data_dir: Path | None) -> None:
    """Make an account an admin, who may open /admin."""
    with open_session(data_dir) as session:
        _existing_user(session, name).is_admin = True
        session.commit()
    click.echo(f"{name} is an admin.")


@user.command()
@click.argument("name")
@data_dir_option
def demote(name: str, data_dir: Path | None) -> None:
    """Make an admin an ordinary account."""
    with open_session(data_dir) as session:
        _existing_user(session, name).is_admin = False
        session.commit()
    click.echo(f"{name} is not an admin.")


@user.command("list")
@data_dir_option
def list_accounts(data_dir: Path | None) -> None:
    """Print the accounts, and how many experiments each owns."""
    from aliquot.ownership import count_experiments

    with open_session(data_dir) as session:
        for account, count in count_experiments(session):
            marks = ["admin"] * account.is_admin + ["disabled"] * (not account.is_active)
            marks.append(_count(count, "experiment"))
            click.echo(f"{account.name}: {', '.join(marks)}")


@user.command()
@click.option("--to", "heir", required=True, metavar="NAME", help="The new owner.")
@click.option("--from", "owner", metavar="NAME", help="All the experiments of this account.")
@click.option("--experiment", "ids", multiple=True, metavar="ID", help="This one. May be repeated.")
@click.option("--ownerless", is_flag=True, help="All that have no owner.")
@data_dir_option
def hand_over(
    heir: str, owner: str | None, ids: tuple[str, ...], ownerless: bool, data_dir: Path | None
) -> None:
    """Give experiments, with their analyses, to another account."""
    from aliquot import ownership

    if sum(map(bool, (owner, ids, ownerless))) != 1:
        raise SetupError("Choose the experiments with one of --from, --experiment and --ownerless.")
    with open_session(data_dir) as session:
        account = _active_user(session, heir)
        if ids:
            n, n_models = ownership.hand_over_chosen(session, ids, account), 0
        else:
            former = _existing_user(session, owner) if owner else None
            n, n_models = ownership.hand_over_all(session, former, account)
        session.commit()
    models = f" and {_count(n_models, 'model')}" if n_models else ""
    click.echo(f"Handed {_count(n, 'experiment')}{models} over to {account.name}.")
