import socket
from datetime import timedelta

import pytest
from sqlalchemy import select, update

from aliquot.accounts import service
from aliquot.accounts.gate import NO_ACCOUNT
from aliquot.accounts.models import Token, User
from aliquot.db import now
from aliquot.errors import InputError
from aliquot.ownership import add_user
from tests.support.api import upload
from tests.support.forked import QuickServer
from tests.support.servers import http_client

ANALYST = {"name": "analyst", "password": "password of analyst"}


def is_let_in(client):
    status = client.get("/api/experiments").status_code
    assert status in (200, 401)
    return status == 200


def test_the_first_account_closes_the_server_and_inherits(client, client_for):
    upload(client)
    assert client.get("/api/session").json()["sign_in_required"] is False

    first, admin = client_for("first"), client_for("admin", admin=True)

    assert not is_let_in(client)
    expected = {"sign_in_required": True, "has_accounts": True, "user": None}
    assert client.get("/api/session").json() == expected
    assert [each.get("/api/experiments").json()["total"] for each in (first, admin)] == [1, 0]


@pytest.mark.parametrize(
    "header",
    [
        "X-Forwarded-For: 127.0.0.1",
        "X-Forwarded-Host: localhost",
        "X-Forwarded-Proto: https",
        "X-Real-IP: 127.0.0.1",
        "Forwarded: for=127.0.0.1",
        "Via: 1.1 proxy",
        "Referer: https://lab.example/experiments",
    ],
)
def test_a_proxy_gets_nothing_until_there_is_an_account(client, client_for, header):
    client.headers.update([header.split(": ")])
    for path in ("/api/experiments", "/admin/"):
        refusal = client.get(path)
        assert (refusal.status_code, refusal.json()["detail"]) == (401, NO_ACCOUNT)
    assert client.get("/api/session").json()["sign_in_required"] is True
    assert client.get("/api/health").is_success

    assert client_for("analyst").get("/api/experiments", headers=client.headers).is_success


def test_a_proxy_that_adds_no_header_shows_in_its_protocol_or_its_host_name(tmp_path):
    def status(protocol, host):
        with socket.create_connection(("127.0.0.1", server.port)) as connection:
            connection.sendall(f"GET /api/experiments {protocol}\r\nHost: {host}\r\n\r\n".encode())
            return int(connection.recv(1000).split()[1])

    with QuickServer(tmp_path, allowed_hosts="aliquot.lab.example", concurrency=1) as server:
        assert status("HTTP/1.1", "localhost") == 200
        assert status("HTTP/1.0", "localhost") == 401
        assert status("HTTP/1.1", "aliquot.lab.example") == 401


def test_a_cookie_works_from_sign_in_to_sign_out(client, client_for):
    client_for("analyst")
    response = client.post("/api/session", json=ANALYST | {"name": "Analyst"})
    cookie = response.headers["set-cookie"]

    assert response.json()["user"] == {"name": "analyst", "is_admin": False}
    assert "HttpOnly" in cookie
    assert "SameSite=lax" in cookie
    assert is_let_in(client)
    assert client.delete("/api/session").status_code == 204
    assert (
        client.get("/api/experiments", headers={"Cookie": cookie.split(";")[0]}).status_code == 401
    )


def test_a_cookie_expires(app, client, client_for):
    client_for("analyst")
    client.post("/api/session", json=ANALYST)
    with app.state.sessions.begin() as session:
        cookies = update(Token).where(Token.expires_at.is_not(None))
        session.execute(cookies.values(expires_at=now() - timedelta(seconds=1)))

    assert not is_let_in(client)


def test_guessing_is_throttled_and_reveals_no_names(client, client_for):
    client_for("analyst")
    client_for("visitor")
    unknown = client.post("/api/session", json={"name": "nobody", "password": "a guess"})
    guesses = [
        client.post("/api/session", json=ANALYST | {"password": "a guess"}) for _ in range(5)
    ]

    assert {(each.status_code, each.text) for each in guesses} == {(401, unknown.text)}
    refused = client.post("/api/session", json=ANALYST)
    assert refused.status_code == 429
    assert 0 < int(refused.headers["retry-after"]) <= 60
    assert client.post(
        "/api/session", json={"name": "visitor", "password": "password of visitor"}
    ).is_success


def test_a_token_is_stored_hashed_and_only_its_owner_revokes_it(app, client_for):
    analyst, visitor = client_for("analyst"), client_for("visitor")
    made = analyst.post("/api/tokens", json={"name": "Robot"}).json()
    with app.state.sessions() as session:
        stored = str([session.execute(select(model.__table__)).all() for model in (Token, User)])

    assert made["id"] in stored
    assert made["token"] not in stored + analyst.get("/api/tokens").text
    assert ANALYST["password"] not in stored
    assert made["id"] not in visitor.get("/api/tokens").text
    with http_client(app.state.url, made["token"]) as robot:
        assert visitor.delete(f"/api/tokens/{made['id']}").status_code == 404
        assert is_let_in(robot)
        assert analyst.delete(f"/api/tokens/{made['id']}").status_code == 204
        assert not is_let_in(robot)


def test_a_new_password_signs_out_other_browsers(app, client, client_for):
    script = client_for("analyst")
    change = {"current_password": ANALYST["password"], "new_password": "a better one"}
    with http_client(app.state.url) as other_browser:
        other_browser.post("/api/session", json=ANALYST)
        client.post("/api/session", json=ANALYST)

        for field in change:
            refusal = client.put("/api/password", json=change | {field: "short"})
            assert refusal.json()["errors"][0]["field"] == field
        assert client.put("/api/password", json=change).status_code == 204
        assert [is_let_in(each) for each in (client, script, other_browser)] == [True, True, False]
        assert other_browser.post("/api/session", json=ANALYST).status_code == 401
        assert other_browser.post(
            "/api/session", json=ANALYST | {"password": "a better one"}
        ).is_success


def test_a_disabled_account_is_shut_out(app, client, client_for):
    analyst = client_for("analyst")
    with app.state.sessions() as session:
        service.disable_user(session, service.find_user(session, "analyst"))

    assert not is_let_in(analyst)
    assert client.post("/api/session", json=ANALYST).status_code == 401


@pytest.mark.parametrize(
    ("name", "password", "words"),
    [
        ("ANALYST", "long enough", "already"),
        ("a b", "long enough", "spaces"),
        ("visitor", "", "at least"),
    ],
)
def test_an_unusable_account_is_refused(app, client_for, name, password, words):
    client_for("analyst")
    with app.state.sessions() as session, pytest.raises(InputError, match=words):
        add_user(session, name, password, is_admin=False)
