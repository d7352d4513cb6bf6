"""What the server refuses before any route sees it, and the shape of every refusal."""

import asyncio
import http.client
import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from math import inf
from queue import Empty, SimpleQueue
from urllib.parse import urlsplit

import pytest
from fastapi.routing import iter_route_contexts
from pydantic import TypeAdapter

from aliquot.app import ROUTERS
from aliquot.experiments import selections
from aliquot.web import bodies
from tests.support.api import LDA, analyse, compare, release, sensor_csv, upload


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


def test_a_body_of_too_many_values_is_refused_whatever_its_type(client):
    address = f"/api/experiments/{upload(client)['id']}/analyses/check"
    numbers = b'{"rows":[%s0]}' % (b"0," * bodies.MAX_VALUES)
    for kind in "application/json", "multipart/form-data; boundary=x":
        response = client.post(address, content=numbers, headers={"Content-Type": kind})
        assert_refused(response, 413, "1,300,000 values")
    assert_refused(client.post(address, files={"file": bytes(33 * 2**20)}), 413, "32 MB")
    misplaced = dict.fromkeys(map(str, range(30_000)), "metadata")
    assert_refused(client.post(address, json=misplaced), 422, "30,000 unknown or wrong fields")
    # Marks within a name are no values.
    name = '\\"{:,[' * 100_000
    [error] = client.post(address, json={"features": [name]}).json()["errors"]
    assert error["field"] == "features"


@pytest.mark.parametrize("size", [1, 2, 3, 100])
def test_values_are_counted_alike_wherever_the_text_is_cut(size):
    text = json.dumps({"a,": ["\\", '":', '\\"{', [1, 2]], "b": {}}).encode()
    values = bodies.ValueCount()
    for start in range(0, len(text), size):
        values.add(text[start : start + size])
    assert values.n == 2 * 10 + 2 * 2 + 2 + 5


def test_large_bodies_take_turns_and_small_ones_pass_them(client, monkeypatch):
    address = f"/api/experiments/{upload(client)['id']}/selection"
    entered, leave, save = SimpleQueue(), threading.Semaphore(0), selections._save

    def held(session, revision, name, rows):
        if len(rows) > 1:
            entered.put(len(rows))
            assert leave.acquire(timeout=60)
        return save(session, revision, name, rows[:1])

    monkeypatch.setattr(selections, "_save", held)
    with ThreadPoolExecutor(2) as threads:
        large = [threads.submit(client.put, address, json={"rows": [0] * 10**6}) for _ in "ab"]
        entered.get(timeout=60)
        assert client.put(address, json={"rows": [1]}).status_code == 204
        with pytest.raises(Empty):
            entered.get(timeout=0.5)
        leave.release(2)
    assert [each.result().status_code for each in large] == [204, 204]


def test_stored_lists_take_turns_too(client, monkeypatch):
    experiment, taken = upload(client), []
    home = f"/api/experiments/{experiment['id']}"
    saved = client.post(f"{home}/selections", json={"name": "Most", "rows": [*range(30)]}).json()
    comparison = f"/api/comparisons/{compare(client, experiment, methods=['lda', 'knn'])['id']}"

    async def take(turn, n_values):
        taken.append(n_values)

    monkeypatch.setattr(bodies, "FEW_VALUES", 10)
    monkeypatch.setattr(bodies.Turn, "take", take)
    client.post(f"{home}/analyses/check", json=LDA)
    client.get(f"{home}/selection")
    client.get(f"{home}/selections/{saved['id']}")
    for end in "analyses", "analyses/check", "comparisons", "comparisons/check":
        client.post(f"{home}/{end}?selection=Most", json=LDA | {"method": "none such"})
    client.post(f"{home}/analyses/check", json=LDA | {"holdout": {"fraction": 0.3}})
    client.post(f"{comparison}/cancel")
    assert taken[:-1] == [36] * 7 and taken[-1] > 100
    compared = client.get(comparison).json()["methods"][0]["analysis"]["id"]
    taken.clear()
    assert client.delete(f"/api/analyses/{compared}").status_code == 204
    assert taken == [36]


def test_waiting_for_a_turn_takes_no_place_among_the_imports(app, client, monkeypatch):
    """A large body has its turn before its place, so each would wait for the other."""
    experiment, changes = upload(client), []
    model = release(client, analyse(client, experiment)["id"])

    async def take(turn, n_values):
        address = f"/api/experiments/{experiment['id']}"
        changes.append(await asyncio.to_thread(client.patch, address, json={}, timeout=20))

    monkeypatch.setattr(app.state, "import_slots", asyncio.Semaphore(1))
    monkeypatch.setattr(bodies, "FEW_VALUES", 10)
    monkeypatch.setattr(bodies.Turn, "take", take)
    client.post(f"/api/models/{model['id']}/training-samples")
    assert [each.status_code for each in changes] == [200]


def test_two_turns_that_need_more_room_do_not_wait_for_each_other():
    async def grow(turn):
        await turn.take(bodies.MAX_VALUES // 2)
        await asyncio.sleep(0)
        await turn.take(bodies.MAX_VALUES)
        turn.end()

    async def both(room):
        await asyncio.wait_for(asyncio.gather(*(grow(bodies.Turn(room)) for _ in "ab")), 10)
        return room.free

    assert asyncio.run(both(bodies._Room())) == bodies.MAX_VALUES


def test_no_list_in_a_body_can_give_a_report_for_each_of_very_many_items():
    def unbounded(schema):
        if isinstance(schema, dict):
            items = schema.get("items_schema") or schema.get("values_schema") or {}
            is_bounded = schema.get("fail_fast") or schema.get("max_length", inf) <= 20_000
            if schema.get("type") in ("list", "dict") and items["type"] != "any" and not is_bounded:
                yield schema
            schema = [each for key, each in schema.items() if key != "metadata"]
        for each in schema if isinstance(schema, list | tuple) else ():
            yield from unbounded(each)

    routes = [each for router in ROUTERS for each in iter_route_contexts(router.routes)]
    sent = {each.body_field.field_info.annotation for each in routes if each.body_field}
    sent = [each for each in sent if not getattr(each, "__name__", "").startswith("Body_")]
    assert len(sent) > 15
    assert [each for each in sent if any(unbounded(TypeAdapter(each).core_schema))] == []


def test_a_form_cannot_fill_the_memory_with_fields(client):
    fields = dict.fromkeys(map(str, range(21)), "x")
    response = client.post("/api/experiments", files={"file": sensor_csv()}, data=fields)
    assert_refused(response, 400, "Too many fields")
    assert_refused(client.post("/api/experiments", data=fields), 400, "Too many fields")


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
