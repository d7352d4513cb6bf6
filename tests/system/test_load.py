"""benchmarks/load.py runs the same at full size, and gives the times."""

import pytest

from tests.support.forked import QuickServer
from tests.support.load import complaints, run_behind_waits, run_clients
from tests.support.servers import lab_server
from tests.support.services import Redis


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def loaded_server(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("load")
    if request.param == "sqlite":
        with QuickServer(folder) as server:
            yield server
        return
    postgres = request.getfixturevalue("postgres")
    with Redis() as redis, lab_server(folder, postgres, redis, [2], QuickServer) as server:
        yield server


def test_twenty_clients_meet_no_error(loaded_server):
    assert len(run_clients(loaded_server, n_clients=20, n_rounds=2).analysis_seconds) == 40
    assert complaints(loaded_server) == []


def test_two_hundred_open_waits_starve_no_other_call(loaded_server):
    reads, analyses = run_behind_waits(loaded_server, n_waits=200, n_calls=3)
    assert len(reads) == len(analyses) == 3
    assert complaints(loaded_server) == []
