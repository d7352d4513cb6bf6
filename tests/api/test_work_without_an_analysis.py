"""A new kind of work is a model that is in KINDS. This one needs only an experiment."""

import pytest
from sqlalchemy import select
from sqlalchemy.orm import Mapped, undefer

import aliquot.app  # noqa: F401  (imports the models that Work refers to)
from aliquot.db import Base, new_id
from aliquot.errors import LimitError
from aliquot.jobs.models import KINDS, Job, Work
from tests.support.api import analyse, upload
from tests.support.programs import wait_until
from tests.support.tasks import RowCounting


class RowCount(Work):
    __tablename__ = "row_counts"

    kind = "row count"

    endless: Mapped[bool]

    def computation(self):
        return RowCounting(self.endless)


Base.metadata.remove(RowCount.__table__)  # Other tests compare the metadata with the migrations.


class Counter:
    def __init__(self, app, experiment):
        self.queue, self.sessions = app.state.queue, app.state.sessions
        self.experiment = experiment

    def submit(self, n_parts=1, endless=False):
        revision_id = self.experiment["revision_id"]
        work = RowCount(id=new_id(), revision_id=revision_id, n_parts=n_parts, endless=endless)
        with self.sessions() as session:
            self.queue.submit(session, work, quick=False)
        return work.id

    def once(self, work_id, condition):
        def read():
            with self.sessions() as session:
                work = session.get(RowCount, work_id, options=[undefer(RowCount.result)])
                return condition(work) and work

        return wait_until(read, "the work")

    def read(self, column):
        with self.sessions() as session:
            return session.scalars(select(column)).all()


@pytest.fixture
def counter(app, client, monkeypatch):
    """The table stays, empty, since a worker may still look for its deleted work there."""
    with app.state.sessions() as session:
        RowCount.__table__.create(session.get_bind(), checkfirst=True)
    monkeypatch.setitem(KINDS, RowCount.kind, RowCount)
    return Counter(app, upload(client))


def test_it_runs_in_parts(counter):
    work = counter.once(counter.submit(n_parts=3), lambda work: work.ended)
    assert (work.status, work.result) == ("completed", b"[36, 36, 36]")
    assert counter.read(Job.experiment_id) == [counter.experiment["id"]] * 3


def test_it_counts_against_the_users_limit_until_it_is_cancelled(app, counter, monkeypatch):
    monkeypatch.setattr(app.state.settings, "max_queued_per_user", 1)
    work = counter.once(counter.submit(endless=True), lambda work: work.progress == 0.5)
    with pytest.raises(LimitError):
        counter.submit()

    with counter.sessions() as session:
        counter.queue.cancel(session, session.get(RowCount, work.id))
    assert counter.read(RowCount.status) == counter.read(Job.status) == ["cancelled"]
    assert counter.once(counter.submit(), lambda work: work.ended).status == "completed"


def test_it_fails_at_the_time_limit_and_the_admin_sees_it(app, client, counter, monkeypatch):
    monkeypatch.setattr(app.state.settings, "job_seconds", 0.2)
    work = counter.once(counter.submit(endless=True), lambda work: work.ended)
    assert "time limit of 0.2 seconds" in work.error
    assert counter.experiment["id"] in client.get("/admin/").text


def test_it_is_deleted_with_its_experiment_and_frees_every_process(client, counter):
    for _ in range(3):
        counter.submit(n_parts=2, endless=True)
    wait_until(lambda: counter.read(Job.status).count("running") == 2, "both cores to be taken")

    client.delete(f"/api/experiments/{counter.experiment['id']}").raise_for_status()
    assert counter.read(Job.id) == counter.read(RowCount.id) == []
    counter.experiment = upload(client)
    for _ in range(2):  # With the two before, more than there are processes.
        counter.once(counter.submit(endless=True), lambda work: work.progress == 0.5)
    assert analyse(client, counter.experiment)["result"]
