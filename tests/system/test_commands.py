"""The `aliquot` command, as people use it."""

import shutil
import socket
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from aliquot.cli import cli
from aliquot.errors import InputError, SetupError
from tests.support.api import analyse, fetch, upload
from tests.support.forked import QuickServer
from tests.support.programs import free_port
from tests.support.servers import Server


def assert_one_sentence(done, words):
    assert done.returncode == 1
    assert len(done.stderr.splitlines()) == 1, done.stderr
    assert words in done.stderr


def test_a_data_folder_in_use_gets_one_sentence(server):
    assert_one_sentence(server.run("--port", 0), "is in use by another Aliquot")


def test_a_busy_port_gets_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert_one_sentence(Server(tmp_path).run("serve", "--port", port), f"Port {port} is in use")


@pytest.mark.parametrize(
    ("settings", "command", "words"),
    [
        ({}, ["worker"], "Set ALIQUOT_BROKER_URL"),
        (
            {"broker_url": f"redis://127.0.0.1:{free_port()}/0"},
            ["worker"],
            "Set ALIQUOT_DATABASE_URL",
        ),
        ({}, ["user", "list"], "no database"),
        ({}, ["backup", "copy.db"], "no database"),
        ({"concurrency": "many"}, [], "ALIQUOT_CONCURRENCY"),
        ({"database_url": "nonsense"}, ["migrate"], "ALIQUOT_DATABASE_URL"),
        ({"broker_url": "nonsense"}, ["worker"], "ALIQUOT_BROKER_URL"),
        ({"broker_url": "rediss://localhost?ssl_cert_reqs=none"}, ["migrate"], "ssl_ca_certs"),
        ({}, ["user", "hand-over", "--to", "nobody"], "one of --from"),
        ({"database_url": "sqlite:///no/such/folder.db"}, ["migrate"], "cannot be opened"),
    ],
)
def test_a_mistake_in_the_set_up_gets_one_sentence(tmp_path, settings, command, words):
    assert_one_sentence(Server(tmp_path, **settings).run(*command), words)


def test_experiments_pass_to_the_first_account_and_on_to_others(app, client, monkeypatch):
    monkeypatch.setenv("ALIQUOT_DATABASE_URL", app.state.settings.database.render_as_string(False))

    def user(*arguments):
        options = {"input": "long enough", "catch_exceptions": False}
        return CliRunner().invoke(cli, ["user", *arguments], **options).stdout.splitlines()

    one, _, _ = (upload(client)["id"] for _ in range(3))
    assert "inherits 3 experiments" in user("add", "first")[1]
    assert user("add", "second", "--admin") == ["Made the account second."]

    with pytest.raises(InputError, match="no experiment with the id mistyped"):
        user("hand-over", "--to", "second", "--experiment", one, "--experiment", "mistyped")
    assert user("list") == ["first: 3 experiments", "second: admin, 0 experiments"]
    user("hand-over", "--to", "second", "--experiment", one)
    user("promote", "first")
    user("demote", "second")
    assert user("list") == ["first: admin, 2 experiments", "second: 1 experiment"]

    user("disable", "first")
    with pytest.raises(SetupError, match="disabled"):
        user("hand-over", "--from", "second", "--to", "first")
    with pytest.raises(SetupError, match="disabled"):
        user("token", "first")
    with pytest.raises(SetupError, match="no account called nobody"):
        user("token", "nobody")
    assert "Handed 0 experiments" in user("hand-over", "--ownerless", "--to", "second")[0]
    assert "Handed 2 experiments" in user("hand-over", "--from", "first", "--to", "second")[0]
    client.post("/api/session", json={"name": "second", "password": "long enough"})
    listed = client.get("/api/experiments").json()["items"]
    assert [each["can_edit"] for each in listed] == [True] * 3


def test_an_account_in_a_new_database_is_said_to_be_so(tmp_path):
    server = Server(tmp_path)
    said = server.run("user", "add", "first", stdin="long enough\n").stderr
    assert f"{server.data_dir / 'aliquot.db'}, newly made" in said
    assert "ALIQUOT_DATABASE_URL" in said


def test_a_backup_of_a_running_server_restores_results_and_accounts(tmp_path):
    with QuickServer(tmp_path, concurrency=1) as server:
        server.add_user("analyst", "password of analyst", admin=True)
        token = server.run("user", "token", "analyst").stdout.strip()
        with server.client(token) as analyst:
            experiment = upload(analyst)
            analysis = analyse(analyst, experiment)
            assert server.run("backup", "copy.db").returncode == 0
            analyst.delete(f"/api/experiments/{experiment['id']}").raise_for_status()
        assert_one_sentence(server.run("restore", "copy.db"), "is in use")
        server.kill()

        assert_one_sentence(server.run("restore", "log"), "not a backup")
        shutil.copy(tmp_path / "copy.db", tmp_path / "newer.db")
        with closing(sqlite3.connect(tmp_path / "newer.db")) as newer, newer:
            newer.execute("UPDATE alembic_version SET version_num = '9999'")
        assert_one_sentence(server.run("restore", "newer.db"), "from a newer Aliquot")
        assert not list(server.data_dir.glob("aliquot-replaced-*.db"))
        assert str(server.data_dir / "aliquot.db") in server.run("restore", "copy.db").stderr
        server.start()
        with server.client(token) as analyst:
            assert fetch(analyst, analysis["id"]) == analysis
        assert list(server.data_dir.glob("aliquot-replaced-*.db"))
