"""What a caller learns while an analysis runs."""

import pytest

from aliquot.jobs.leases import Lease
from aliquot.jobs.timing import Machine, Tally, share_by_clock
from tests.support.api import ENDLESS, LDA, analyse, compare, fetch, submit, upload
from tests.support.programs import wait_until


@pytest.fixture
def experiment(client):
    return upload(client)


def test_the_answer_comes_before_its_p_value_and_outlives_a_cancellation(client, experiment):
    analysis_id = submit(client, experiment, ENDLESS)
    early = wait_until(lambda: fetch(client, analysis_id, wait=0.1)["preliminary"], "the answer")
    running = fetch(client, analysis_id)
    assert (running["status"], running["result"], running["summary"]) == ("running", None, None)
    assert running["seconds_left"] > 0

    client.post(f"/api/analyses/{analysis_id}/cancel").raise_for_status()
    ended = fetch(client, analysis_id)
    assert (ended["status"], ended["result"], ended["seconds_left"]) == ("cancelled", None, None)
    assert ended["preliminary"] == early

    plain = analyse(client, experiment, ENDLESS | {"n_permutations": 0})
    cv = plain["result"]["cv"]
    assert (early["headline"], early["summary"]) == (plain["headline"], plain["summary"])
    assert (early["interval"], early["baseline"]) == (cv["interval"], cv["baseline"])
    assert "accuracy" in early["pooled"] and early["pooled"].items() <= cv["pooled"].items()


def test_the_result_takes_the_place_of_the_early_answer(app, client, experiment, monkeypatch):
    stored, store_early = [], Lease.store_early
    monkeypatch.setattr(Lease, "store_early", lambda *a: (stored.append(a[1]), store_early(*a)))
    request = {"method": "simca", "label_column": "kind", "n_permutations": 19}
    analysis = analyse(client, experiment, request)
    assert [each["preliminary"]["headline"] for each in stored] == [analysis["headline"]]
    assert analysis["preliminary"] is None
    assert len(analysis["result"]["permutation"]["null"]) == 19


def test_estimates_follow_the_machine(app, client, experiment, monkeypatch):
    def on(machine):
        monkeypatch.setattr(Machine, "of", lambda session: machine)
        address = f"/api/experiments/{experiment['id']}"
        single = client.post(f"{address}/analyses/check", json=LDA).json()
        return single, client.post(f"{address}/comparisons/check", json=LDA).json()

    (single, several), (slow_single, slow_several) = on(Machine(1, 1)), on(Machine(2, 3))
    assert slow_single == single | {
        "estimated_seconds": pytest.approx(3 * single["estimated_seconds"])
    }
    assert slow_several["seconds_to_wait"] == pytest.approx(1.5 * several["seconds_to_wait"])
    by_method = {each["method"]: each["estimated_seconds"] for each in several["methods"]}
    assert by_method["lda"] == single["estimated_seconds"]
    assert several["estimated_seconds"] == pytest.approx(sum(by_method.values()))


def test_a_comparison_tells_its_time_left_until_it_has_ended(client, experiment):
    comparison = compare(client, experiment, 0, **ENDLESS, methods=["lda", "random_forest"])
    assert comparison["seconds_left"] > 0
    cancelled = client.post(f"/api/comparisons/{comparison['id']}/cancel").json()
    assert cancelled["seconds_left"] is None


@pytest.mark.parametrize("factor", [1 / 27, 1, 24])
def test_a_few_parts_correct_a_wrong_estimate(factor):
    def after(n_done):
        tally = Tally(100, 100 - n_done, expected=200, done=2 * n_done, elapsed=2 * n_done * factor)
        return tally.correction / factor

    assert 1 / 2 < after(2) < 2
    assert after(20) == pytest.approx(1, abs=0.1)


def test_a_part_that_reports_nothing_keeps_moving_and_never_seems_done():
    shares = [share_by_clock(elapsed, 10) for elapsed in (0, 1, 5, 6, 10, 100, 1000)]
    assert shares[:3] == [0, 0.1, 0.5]
    assert shares == sorted(set(shares)) and shares[-1] < 1
