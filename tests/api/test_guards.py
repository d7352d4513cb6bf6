"""What the server refuses before any route sees it, and the shape of every refusal."""

import http.client
import json
import re
from urllib.parse import urlsplit

import pytest

from tests.support.api import sensor_csv, upload


def assert_refused(response, status, words=""):
    assert response.status_code == status, response.text
    body = response.json()
    assert set(body) == {"detail", "errors"}
    assert all(set(error) == {"field", "message"} for error in body["errors"])
    assert words in body["detail"]


@pytest.mark.parametrize("host", ["other.example", "127.0.0.1.other.example", "192.0.2.1", "["])
def test_a_foreign_host_header_is_refused(client, host):
    for path in ("/", "/api/experiments", "/admin/"):
        assert_refused(client.get(path, headers={"Host": host}), 400, "ALIQUOT_ALLOWED_HOSTS")


@pytest.mark.parametrize("host", ["localhost:8000", "[::1]:8000", "LOCALHOST"])
def test_loopback_names_are_served(client, host):
    assert client.get("/api/health", headers={"Host": host}).json() == {"status": "ok"}


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_site_cannot_write(app, client, headers):
    files = {"file": ("sensors.csv", sensor_csv())}

    assert_refused(client.post("/api/experiments", files=files, headers=headers), 403)
    assert client.get("/api/experiments").json()["total"] == 0
    assert client.post(
        "/api/experiments", files=files, headers={"Origin": app.state.url}
    ).is_success


def test_an_oversized_body_is_refused_before_it_is_sent(app):
    connection = http.client.HTTPConnection(urlsplit(app.state.url).netloc, timeout=30)
    headers = {"Content-Type": "multipart/form-data; boundary=x", "Content-Length": str(2**30)}
    connection.request("POST", "/api/experiments", headers=headers)
    response = connection.getresponse()

    assert response.status == 413
    assert "1000 MB" in json.load(response)["detail"]
    connection.close()


def test_a_body_of_unstated_length_is_limited_too(client):
    chunks = (b" " * 2**20 for _ in range(33))
    headers = {"Content-Type": "application/json"}
    assert_refused(client.post("/api/session", content=chunks, headers=headers), 413)


def test_unknown_routes_and_methods_get_the_error_shape(client):
    assert_refused(client.get("/api/nothing", headers={"Accept": "text/html"}), 404, "/docs")
    assert_refused(client.post("/api/nothing"), 404)
    assert_refused(client.put("/api/experiments"), 405)
    assert_refused(client.get("/api/analyses/12345"), 404, "no such analysis")
    assert_refused(client.get("/api/analyses/1?wait=soon"), 422, "“Wait” should be a number")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (b"", "required"),
        (b"{", "not valid JSON"),
        (b"[]", "JSON object"),
        (b"{}", "“Method” is required"),
        (b'{"method": "\\ud800"}', ""),
        (b'{"method": "lda", "\\ud800": 1}', ""),
        (b'{"method": "lda", "params": {"shrinkage": NaN}}', "“Shrinkage” should be a number"),
    ],
)
def test_a_broken_body_is_explained(client, body, words):
    address = f"/api/experiments/{upload(client)['id']}/analyses"
    response = client.post(address, content=body, headers={"Content-Type": "application/json"})
    assert_refused(response, 422, words)


def test_a_nul_character_is_no_server_error(client):
    assert client.get("/api/analyses/a%00b").status_code in (404, 422)
    assert client.get("/a%00b").status_code == 404


@pytest.mark.parametrize("path", ["/", "/experiments/abc/analyses", "/docs", "/admin/"])
def test_pages_load_only_what_this_server_has(app, client, path):
    page = client.get(path)

    assert page.headers["content-security-policy"].startswith("default-src 'self';")
    assert not re.search(r"https?:|\*", page.headers["content-security-policy"])
    assets = re.findall(r'<(?:script|link)[^>]* (?:src|href)="(?!data:)([^"]+)"', page.text)
    assert assets
    for asset in assets:
        assert asset.removeprefix(app.state.url).startswith("/")
        response = client.get(asset)
        assert response.is_success
        assert "text/html" not in response.headers["content-type"]


def test_built_assets_are_compressed_and_cached_but_the_page_is_not(client):
    page = client.get("/")
    script = client.get(re.search(r'src="(/assets/[^"]+)"', page.text)[1])

    assert page.headers["cache-control"] == "no-cache"
    assert script.headers["content-encoding"] == "gzip"
    assert "immutable" in script.headers["cache-control"]
    assert client.get("/assets/gone.js").status_code == 404


def test_the_document_gives_every_operation_its_own_id_and_the_error_shape(client):
    paths = client.get("/openapi.json").json()["paths"]
    operations = [operation for path in paths.values() for operation in path.values()]

    assert len({operation["operationId"] for operation in operations}) == len(operations)
    for operation in operations:
        schema = operation["responses"]["4XX"]["content"]["application/json"]["schema"]
        assert schema == {"$ref": "#/components/schemas/ErrorBody"}
        assert "422" not in operation["responses"]
