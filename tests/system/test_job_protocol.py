"""The races that killing processes only hits by luck, stepped through on a real database."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from sqlalchemy import delete, event, select, text, update

import aliquot.app  # noqa: F401  (imports every model)
from aliquot.analyses.models import Analysis
from aliquot.db import new_id, now, session_factory
from aliquot.diagnostics.models import Diagnosis
from aliquot.experiments.models import Experiment
from aliquot.jobs.leases import LeaseLost, claim
from aliquot.jobs.models import Job, WorkerRecord
from aliquot.jobs.queue import JobQueue
from aliquot.jobs.sweeper import sweep
from aliquot.revisions import Revision
from aliquot.settings import Settings
from aliquot.storage import open_database
from tests.support.programs import wait_until


class Bench(JobQueue):
    """A queue with one worker of two cores, whose messages the test delivers by hand."""

    def __init__(self, settings, sessions):
        super().__init__(settings, sessions)
        self.messages = []
        sizes = {"n_rows": 0, "n_samples": 0, "n_features": 0, "data_hash": "", "content": b""}
        with sessions.begin() as session:
            session.add(WorkerRecord(name="w", concurrency=2, alive_until=now() + timedelta(1)))
            session.add(Experiment(id="e", name="e"))
            session.flush()
            session.add(Revision(id="r", experiment_id="e", number=1, record=b"{}", **sizes))

    def publish(self, job_id):
        self.messages.append(job_id)
        return True

    def add(self, n_parts, quick=False, behind=()):
        request = {"method": "pca"}
        work = Analysis(id=new_id(), experiment_id="e", revision_id="r", n_parts=n_parts)
        work.name, work.method, work.request, work.submitted = "", "pca", request, request
        with self.sessions() as session:
            ahead = [session.get(Analysis, each) for each in behind]
            self.submit(session, work, quick=quick, behind=ahead, analysis_id=work.id)
        return work.id

    def take(self):
        return claim(self, self.messages.pop(0), "w")

    def sweep_much_later(self):
        with self.sessions.begin() as session:
            session.execute(update(Job).where(Job.due_at.is_not(None)).values(due_at=now()))
        sweep(self)

    def read(self, column):
        with self.sessions() as session:
            return session.scalars(select(column)).all()


@pytest.fixture
def queue(database_url):
    settings = Settings(database_url=database_url, broker_url=None)
    with open_database(settings) as engine:
        yield Bench(settings, session_factory(engine))


def test_a_lost_message_is_published_again_and_one_of_many_copies_wins(queue):
    queue.add(1, quick=True)
    queue.messages.clear()
    sweep(queue)
    assert queue.messages == []

    queue.sweep_much_later()
    with ThreadPoolExecutor(8) as threads:
        leases = threads.map(lambda job_id: claim(queue, job_id, "w"), queue.messages * 8)
    assert sum(lease is not None for lease in leases) == 1


def test_a_worker_that_wakes_after_losing_its_lease_writes_nothing(queue):
    queue.add(1, quick=True)
    sleeper = queue.take()
    queue.sweep_much_later()
    successor = queue.take()

    with pytest.raises(LeaseLost):
        sleeper.complete({"result": b"stale"})
    successor.complete({"result": b"fresh"})
    with pytest.raises(LeaseLost):
        sleeper.fail("Too late.")
    assert (queue.read(Analysis.status), queue.read(Analysis.result)) == (["completed"], [b"fresh"])


def test_one_of_two_last_parts_assembles_and_a_crash_there_keeps_every_output(queue):
    queue.add(2)
    leases = [queue.take(), queue.take()]
    with ThreadPoolExecutor(2) as threads:
        answers = list(threads.map(lambda each: each.store_output(b"%d" % each.job.part), leases))
    assert sorted(answers, key=bool) == [None, [b"0", b"1"]]

    queue.sweep_much_later()
    second_attempt = queue.take()
    _, _, output = second_attempt.read()
    assert second_attempt.store_output(output) == [b"0", b"1"]
    second_attempt.complete({"result": b"{}"})
    assert queue.read(Job.output) == [None, None]


def test_quick_work_gets_the_spare_thread_while_long_parts_hold_every_core(queue):
    long_one = queue.add(100)
    assert [queue.take().job.owner_id for _ in range(2)] == [long_one] * 2
    queue.add(100)
    assert queue.messages == []

    quick_one = queue.add(3, quick=True)
    for _ in range(2):
        assert len(queue.messages) == 1
        lease = queue.take()
        assert lease.job.owner_id == quick_one
        lease.store_output(b"")
        sweep(queue)


def test_work_in_one_line_runs_in_order_and_takes_one_share(queue):
    first = queue.add(6)
    second = queue.add(4, behind=[first])
    rival = queue.add(8)

    order = []
    while queue.messages:
        lease = queue.take()
        order.append(lease.job.owner_id)
        if lease.store_output(b""):
            lease.complete({"result": b"{}"})
        sweep(queue)

    assert [each for each in order if each != rival] == [first] * 6 + [second] * 4
    assert order[2:10].count(rival) == 4


def delete_after(words, model, engine, threads):
    """Deletes the model's rows right after a statement that starts so. The list gets the future."""
    deletions = []

    def delete_it():
        with engine.begin() as connection:
            connection.execute(delete(model))

    def is_blocked():
        with engine.connect() as connection:
            return connection.scalar(text("SELECT count(*) FROM pg_locks WHERE NOT granted"))

    @event.listens_for(engine, "after_cursor_execute")
    def delete_once_locked(_connection, _cursor, statement, *_):
        if statement.startswith(words) and not deletions:
            deletions.append(threads.submit(delete_it))
            wait_until(is_blocked, "the deletion to wait for the other")

    return deletions


@pytest.mark.parametrize("deleted", [Experiment, Analysis])
@pytest.mark.parametrize("running", [Analysis, Diagnosis])
def test_a_deletion_does_not_deadlock_with_a_worker(postgres, deleted, running):
    settings = Settings(database_url=postgres.new_database(), broker_url=None)
    with open_database(settings) as engine, ThreadPoolExecutor() as threads:
        queue = Bench(settings, session_factory(engine))
        analysis_id = queue.add(1, quick=True)
        if running is Diagnosis:
            queue.take().complete({"result": b"{}"})
            key = {"revision_id": "r", "analysis_id": analysis_id, "view": "model", "row": 0}
            with queue.sessions() as session:
                work = Diagnosis(id=new_id(), **key)
                queue.submit(session, work, quick=True, analysis_id=analysis_id)
        lease = queue.take()
        deletions = delete_after(f"UPDATE {running.__tablename__}", deleted, engine, threads)

        lease.renew(0.5)
        deletions[0].result()
        assert queue.read(Job.id) == []


def test_a_deletion_does_not_deadlock_with_a_submission(postgres):
    settings = Settings(database_url=postgres.new_database(), broker_url=None)
    with open_database(settings) as engine, ThreadPoolExecutor() as threads:
        queue = Bench(settings, session_factory(engine))
        key = {"revision_id": "r", "analysis_id": queue.add(1), "view": "model", "row": 0}
        deletions = delete_after("INSERT INTO diagnoses", Experiment, engine, threads)

        with queue.sessions() as session:
            work = Diagnosis(id=new_id(), **key)
            queue.submit(session, work, quick=True, analysis_id=work.analysis_id)
        deletions[0].result()
        assert queue.read(Job.id) == []
