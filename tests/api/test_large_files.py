"""Large files are read outside the API's process, and reach the database in pieces."""

import asyncio
import io
import threading
import zipfile
from functools import partial
from random import Random

import pytest
from anyio import CapacityLimiter, to_thread
from sqlalchemy import func, select, update

from aliquot.experiments.drafts import Draft
from aliquot.experiments.models import SourceFile
from aliquot.jobs import computation
from aliquot.jobs.models import Piece
from aliquot.jobs.pieces import read_whole
from aliquot.jobs.spool import STORED_PIECE, Spool
from aliquot.tables.combine.folders import unpack
from aliquot.tables.formats.source import Source
from aliquot.tables.limits import NotSmall, only_small
from aliquot.tables.options import ImportOptions
from tests.support.api import LDA, analyse, predict, predict_with, release, sensor_csv, upload
from tests.support.programs import wait_until
from tests.support.servers import family

WIDE = sensor_csv(140, 2, 1_000)
"""Its text, its table and its nearest neighbours each take two pieces."""


def test_a_large_file_goes_through_a_study_and_leaves_nothing_behind(app, client, monkeypatch):
    def refuse(*_):
        raise AssertionError("This ran in the API's process.")

    def fields():
        with app.state.sessions() as session:
            owners = Piece.source_file_id, Piece.revision_id, Piece.model_id, Piece.prediction_id
            return list(session.execute(select(*map(func.count, owners))).one())

    for reader in "experiments.drafts.read_table", "portable.reading.read_new_samples":
        monkeypatch.setattr(f"aliquot.{reader}", refuse)
    refused = client.post(
        "/api/experiments", files={"file": WIDE}, data={"options": '{"roles": {"x": "sample"}}'}
    )
    assert (refused.status_code, fields()) == (422, [0, 0, 0, 0])
    experiment = upload(client, WIDE)
    address = f"/api/experiments/{experiment['id']}"
    file = f"{address}/files/{experiment['files'][0]['id']}"
    assert client.get(file).content == WIDE
    assert client.patch(address, json={"roles": {"dye_a": "metadata"}}).json()["n_features"] == 999

    neighbours = {"method": "knn", "params": {"n_neighbors": 1}, "cv_folds": 2}
    model = release(client, analyse(client, experiment, LDA | neighbours)["id"])
    content = client.get(f"/api/models/{model['id']}/file").content
    copy = client.post("/api/models", files={"file": content}).json()
    assert copy["version"] == 2
    rows = predict_with(client, copy["id"], WIDE)["result"]["rows"]
    assert [each["predicted"] for each in rows] == ["ABC"[row // 2 % 3] for row in range(280)]
    assert len(client.get(f"/api/models/{model['id']}/transfers/standards?count=5").json()) == 5
    assert all(fields())

    # Files were once stored whole, however long.
    with app.state.sessions.begin() as session:
        session.execute(update(SourceFile).values(content=WIDE))
    assert client.get(file).content == WIDE
    for each in address, f"/api/models/{model['id']}", f"/api/models/{copy['id']}":
        assert client.delete(each).status_code == 204
    assert fields() == [0, 0, 0, 0]


def test_a_long_result_leaves_the_new_samples_of_its_prediction_whole(app, client):
    """Both are continued in pieces, under the same holder."""
    analysis = analyse(client, upload(client, sensor_csv(6, 2, 1_000)), LDA | {"cv_folds": 2})
    prediction = predict(client, analysis["id"], WIDE.replace(b"\nS", b"\n" + b"S" * 6_000))
    with app.state.sessions() as session:
        pieces = select(Piece.field).filter_by(holder_id=prediction["id"])
        assert set(session.scalars(pieces)) == {"", "content"}
    assert client.get(f"/api/predictions/{prediction['id']}/plates").status_code == 200


def test_a_process_fetches_files_that_follow_each_other_together(monkeypatch):
    asked, random, spool, other = [], Random(0), Spool(), Spool()
    sizes = [300_000] * 10 + [0, 1, STORED_PIECE, STORED_PIECE + 1, 5]
    contents = [random.randbytes(size) for size in sizes]
    places = [*map(spool.add, contents), other.add(b"other")]
    monkeypatch.setattr(
        computation, "ask_parent", lambda place: asked.append(place) or read_whole(None, place)
    )
    read = computation.run_errand(lambda shelf: [shelf.read(each) for each in places])
    assert read == [*contents, b"other"]
    assert len(asked) == 6
    assert computation.run_errand(lambda shelf: list(map(shelf.read, places[::-1]))) == read[::-1]


@pytest.fixture
def errands(app, monkeypatch):
    """With a lane of the test's own: a loop that has closed never gives its turns back."""
    monkeypatch.setitem(app.state.queue.errands._turns, "long", CapacityLimiter(1))
    return app.state.queue.errands


def test_an_errand_ends_with_its_request_so_that_a_server_can_stop(errands):
    stall = partial(computation.on_stored, b"import time; time.sleep(30)", exec)

    with pytest.raises(TimeoutError):
        asyncio.run(asyncio.wait_for(errands.run(stall, "long"), 0.5))
    wait_until(lambda: not errands.pool._busy, "its process to be given up", seconds=15)


def test_a_server_stops_without_a_traceback_while_a_route_waits_for_an_errand(errands, caplog):
    stall = partial(computation.on_stored, b"import time; time.sleep(30)", exec)

    async def serve():
        request = asyncio.create_task(to_thread.run_sync(errands.call, stall, "long"))
        await asyncio.to_thread(wait_until, lambda: errands.pool._busy, "the errand")
        request.cancel()

    asyncio.run(serve())
    wait_until(lambda: not errands.pool._busy, "its process to be given up", seconds=15)
    assert "Traceback" not in caplog.text


def zipped(name, text):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, text)
    return packed.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(zipped("a.csv", "a,b\n" + "1,2\n" * 500_000), id="zip"),
        pytest.param(zipped("xl/workbook.xml", " " * 2_000_000), id="workbook"),
        pytest.param(b"a,b\n" + b"1,2\n" * 1_000 + b"1," * 5_000, id="one long row"),
    ],
)
def test_a_small_file_that_swells_is_given_up_by_a_thread(content):
    assert len(content) < 20_000
    with only_small(), pytest.raises(NotSmall):
        Draft.of_upload(unpack([Source("a", content)]).files, ImportOptions()).preview()


def test_a_server_grows_by_less_than_the_file_that_it_stores(server):
    header, rows = WIDE.split(b"\n", 1)
    content, done = b"\n".join([header, *[rows] * 16]), threading.Event()
    # On Windows, the process that was started is only a launcher.
    api = next(each for each in family(server.process) if each.net_connections())
    memory = []

    def sample():
        while not done.wait(0.005):
            memory.append(api.memory_info().rss)

    with server.client() as client:
        warming = upload(client, WIDE)
        (sampler := threading.Thread(target=sample)).start()
        try:
            experiment = upload(client, content)
        finally:
            done.set()
            sampler.join()
        for each in warming, experiment:
            client.delete(f"/api/experiments/{each['id']}")
    assert experiment["n_rows"] == 16 * 280
    assert max(memory) - memory[0] < len(content)
