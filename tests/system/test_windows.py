"""What Windows does differently. All but one of these run everywhere."""

import errno
import socket
import sqlite3
import sys
from contextlib import ExitStack, closing
from selectors import EVENT_READ, EVENT_WRITE

import pytest

from aliquot.web import event_loop
from tests.support.servers import Server


def test_sockets_of_every_batch_are_heard(monkeypatch):
    monkeypatch.setattr(event_loop, "_BATCH", 2)
    with ExitStack() as stack, event_loop.BatchSelector() as selector:
        pairs = [list(map(stack.enter_context, socket.socketpair())) for _ in range(5)]
        for near, _ in pairs:
            selector.register(near, EVENT_READ)
        assert selector.select() == []  # Waiting for ever on one batch would deafen it to the rest.
        for near, far in pairs:
            far.send(b"x")
            assert near.recv(1, socket.MSG_PEEK)
            assert [key.fileobj for key, _ in selector.select()] == [near]
            near.recv(1)
        selector.register(far, EVENT_WRITE)
        assert [(key.fileobj, events) for key, events in selector.select()] == [(far, EVENT_WRITE)]


def test_the_server_answers_with_more_than_512_connections_open(server):
    address = ("127.0.0.1", server.port)
    with ExitStack() as stack:
        try:
            held = [stack.enter_context(socket.create_connection(address, 60)) for _ in range(600)]
        except OSError as error:
            if error.errno != errno.EMFILE:
                raise
            pytest.skip("This system allows a process too few open files")
        for connection in (held[-1], held[300], held[0]):
            connection.sendall(b"GET /api/health HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
            assert connection.recv(12) == b"HTTP/1.1 200"


@pytest.mark.parametrize("name", ["a*b.js", "a%3Fb.js", "NUL", "a|b.js"])
def test_an_asset_whose_name_windows_forbids_is_not_found(server, name):
    with server.client() as client:
        assert client.get(f"/assets/{name}").status_code == 404


def test_a_name_outside_the_code_page_is_printed(tmp_path):
    server = Server(tmp_path / "試料 100%")
    server.environment["PYTHONIOENCODING"] = "cp1252"
    done = server.run("user", "add", "δ13", stdin="long enough\n")
    assert done.stdout == "Made the account \\u03b413.\n", done.stderr


@pytest.mark.skipif(sys.platform != "win32", reason="Other systems move a file that is open")
def test_a_database_that_is_open_elsewhere_is_not_replaced(tmp_path):
    server = Server(tmp_path)
    server.run("migrate")
    server.run("backup", "copy.db")
    with closing(sqlite3.connect(server.data_dir / "aliquot.db")) as viewer:
        viewer.execute("SELECT 1 FROM analyses")
        assert "aliquot.db is open in another program" in server.run("restore", "copy.db").stderr
    assert not list(server.data_dir.glob("aliquot-*"))
