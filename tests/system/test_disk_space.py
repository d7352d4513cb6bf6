"""The size of a real SQLite database, as its experiments are changed and deleted."""

import shutil

import numpy as np
import pytest
from sqlalchemy import delete, func, insert, select
from sqlalchemy.exc import OperationalError

import aliquot.app  # noqa: F401  (every table that a piece may belong to)
from aliquot.db import is_disk_full, session_factory
from aliquot.experiments.models import Experiment, SourceFile
from aliquot.jobs.pieces import add_in_pieces
from aliquot.settings import Settings
from aliquot.storage import open_database

MEGABYTE = 2**20


@pytest.fixture
def engine(tmp_path):
    with open_database(Settings(data_dir=tmp_path, database_url=None)) as engine:
        yield engine


def store(engine, name, megabytes):
    content = np.random.default_rng(0).bytes(megabytes * MEGABYTE)
    file = {"experiment_id": name, "filename": name, "size": len(content), "content": content}
    with engine.begin() as connection:
        connection.execute(insert(Experiment).values(id=name, name=name))
        connection.execute(insert(SourceFile).values(file))
    return content


def remove(engine, name):
    with engine.begin() as connection:
        connection.execute(delete(Experiment).filter_by(id=name))


def used(folder):
    return sum(file.stat().st_size for file in folder.iterdir()) / MEGABYTE


def test_deleting_gives_the_space_back(engine, tmp_path):
    store(engine, "first", 12)
    kept = store(engine, "second", 3)
    assert used(tmp_path) > 15

    remove(engine, "first")
    assert used(tmp_path) < 5
    with engine.connect() as connection:
        assert connection.scalars(select(SourceFile.content)).all() == [kept]
        assert connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"


def test_a_write_that_would_fill_the_disk_takes_no_space(engine, tmp_path, monkeypatch):
    """The disk's size is simulated, since making a small one needs an administrator."""
    usage = shutil.disk_usage(tmp_path)
    store(engine, "first", 8)
    monkeypatch.setattr(
        "shutil.disk_usage", lambda _: usage._replace(free=(30 - used(tmp_path)) * MEGABYTE)
    )
    with pytest.raises(OperationalError) as refusal:
        store(engine, "second", 10)
    assert is_disk_full(refusal.value)
    assert used(tmp_path) < 10
    with engine.connect() as connection:
        assert connection.scalar(select(func.count(Experiment.id))) == 1

    remove(engine, "first")
    store(engine, "second", 10)


@pytest.mark.parametrize("is_full_midway", [False, True])
def test_pieces_that_reached_the_log_leave_it_on_a_refusal(
    engine, tmp_path, monkeypatch, is_full_midway
):
    usage, content = shutil.disk_usage(tmp_path), bytes(12 * MEGABYTE)
    monkeypatch.setattr("shutil.disk_usage", lambda _: usage._replace(free=8 * MEGABYTE))
    file = SourceFile(experiment_id="e", filename="a", size=len(content), content=content)
    with pytest.raises(OperationalError) as refusal, session_factory(engine)() as session:
        if is_full_midway:
            session.connection().exec_driver_sql("PRAGMA max_page_count=600")
        session.execute(insert(Experiment).values(id="e", name="e"))
        add_in_pieces(session, file)
        assert used(tmp_path) > 9
        session.commit()
    assert is_disk_full(refusal.value)
    assert used(tmp_path) < 3
    with engine.connect() as connection:
        assert connection.scalar(select(func.count(Experiment.id))) == 0


def test_what_waits_in_the_log_is_not_counted_twice(engine, tmp_path, monkeypatch):
    usage = shutil.disk_usage(tmp_path)
    store(engine, "first", 10)
    assert (tmp_path / "aliquot.db-wal").stat().st_size > 10 * MEGABYTE
    monkeypatch.setattr("shutil.disk_usage", lambda _: usage._replace(free=18 * MEGABYTE))

    store(engine, "second", 1)
    with pytest.raises(OperationalError):
        store(engine, "third", 8)
