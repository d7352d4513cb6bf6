import base64
import json

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import aliquot.app  # noqa: F401  (imports every model)
from aliquot.chemometrics.schemas.upgrades import load_result
from aliquot.db import Base, connect
from aliquot.errors import SetupError
from aliquot.settings import Settings
from aliquot.storage import migrate, open_database
from tests.support.api import analyse, fetch, finished
from tests.support.forked import QuickServer
from tests.support.released import differences, read_dump, restore, stored_json


@pytest.fixture
def engine(database_url):
    engine = connect(Settings(database_url=database_url).database)
    yield engine
    engine.dispose()


def test_the_migrations_make_what_the_models_describe(engine):
    migrate(engine)
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_a_database_of_the_first_schema_opens_with_its_results_whole(
    engine, database_url, tmp_path
):
    rows = read_dump("first_database.json.gz")  # One account, experiment and analysis.
    restore(engine, "0001", rows)
    (stored,) = rows["analyses"]

    with QuickServer(tmp_path, database_url=database_url) as server, server.client() as analyst:
        analyst.post("/api/session", json={"name": "analyst", "password": "password of analyst"})
        analysis = fetch(analyst, stored["id"])
        experiment = analyst.get(f"/api/experiments/{stored['experiment_id']}").json()
        rerun = analyse(analyst, experiment, analysis["request"])

    assert set(differences(stored_json(stored), analysis["result"])) == {".format_version"}
    result = load_result(json.dumps(analysis["result"]).encode())
    assert result.cv.pooled.confusion_matrix == rerun["result"]["cv"]["pooled"]["confusion_matrix"]
    if engine.dialect.name == "sqlite":
        assert list(tmp_path.glob("test-schema-0001-*.db"))


def test_experiments_that_no_account_inherited_go_to_the_first(engine):
    def made(day, **row):
        return {"created_at": f"2026-01-0{day}T12:00:00", "name": row["id"], **row}

    account = {"password_hash": "", "is_admin": False, "is_active": True}
    private = {"shared": False, "revision_number": 1}
    rows = {
        "users": [made(3, id="a later one", **account), made(2, id="the first", **account)],
        "experiments": [
            made(1, id="lost", owner_id=None, **private),
            made(4, id="owned", owner_id="a later one", **private),
        ],
    }
    restore(engine, "0003", rows)
    migrate(engine)

    with engine.connect() as connection:
        owners = dict(connection.exec_driver_sql("SELECT id, owner_id FROM experiments").all())
    assert owners == {"lost": "the first", "owned": "a later one"}


def test_work_that_a_release_left_under_way_is_finished(engine, database_url, tmp_path):
    rows = read_dump("format_1_database.json.gz")["rows"]
    analysis = next(each for each in rows["analyses"] if each["n_parts"] > 1)
    prediction = next(each for each in rows["predictions"] if each["analysis_id"] != analysis["id"])
    analysis |= {"status": "running", "result": None}
    prediction |= {"status": "queued", "result": None}
    for job in rows["jobs"]:
        if job["owner_id"] == prediction["id"]:
            job |= {"status": "queued", "due_at": job["created_at"]}
        elif job["owner_id"] == analysis["id"] and job["part"] == 0:
            job["output"] = base64.b64encode(b"Computed by the methods of that release")
        elif job["owner_id"] == analysis["id"]:
            job |= {"status": "running", "due_at": job["created_at"]}
    restore(engine, "0003", rows)

    with QuickServer(tmp_path, database_url=database_url) as server, server.client() as client:
        assert finished(client, analysis["id"])["result"]
        predicted = client.get(f"/api/predictions/{prediction['id']}?wait=120").json()
        assert predicted["status"] == "completed"
        client.delete(f"/api/experiments/{analysis['experiment_id']}").raise_for_status()
    with engine.connect() as connection:
        left = set(connection.exec_driver_sql("SELECT experiment_id FROM jobs").scalars())
    assert left == {each["experiment_id"] for each in rows["analyses"]} - {
        analysis["experiment_id"]
    }


def test_a_database_of_a_newer_release_is_left_alone(engine):
    migrate(engine)
    with engine.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")

    with pytest.raises(SetupError, match="newer Aliquot"):
        migrate(engine)


def test_an_old_sqlite_is_refused_at_the_start(tmp_path, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    settings = Settings(data_dir=tmp_path, database_url=None)
    with pytest.raises(SetupError, match=r"3\.35 or later"), open_database(settings):
        pass
