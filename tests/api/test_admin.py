from sqlalchemy import select, update

from aliquot.accounts.models import User
from aliquot.jobs.models import Job
from aliquot.revisions import Revision
from tests.support.api import LDA, analyse, fetch, submit, upload

VIEWS = ["experiment", "analysis", "job", "user"]


def test_only_admins_get_in_once_there_are_accounts(client, client_for):
    assert client.get("/admin", follow_redirects=True).status_code == 200
    analyst, visitor = client_for("analyst", admin=True), client_for("visitor")

    for path in ["/admin/", *(f"/admin/{view}/list" for view in VIEWS)]:
        assert [each.get(path).status_code for each in (client, visitor, analyst)] == [
            401,
            403,
            200,
        ]
    page = {"Accept": "text/html"}
    assert client.get("/admin/", headers=page).headers["location"] == "/sign-in?next=%2Fadmin%2F"


def test_lists_are_searched_by_owner_and_link_their_ids(client, client_for):
    inherited = analyse(client, upload(client))
    analyst, visitor = client_for("analyst", admin=True), client_for("visitor")
    own = analyse(visitor, upload(visitor))

    def found(view, term):
        response = analyst.get(f"/admin/{view}/list", params={"search": term})
        assert response.status_code == 200
        column = "experiment_id" if view == "experiment" else "id"
        link = "/admin/experiment" if view == "experiment" else "/admin/analysis"
        return [
            f'href="{link}/details/{each[column]}"' in response.text for each in (inherited, own)
        ]

    for view in ("experiment", "analysis", "job"):
        assert found(view, "ANALYST") == [True, False]
        assert found(view, "visit") == [False, True]
        assert found(view, "\0") == found(view, "%") == [False, False]


def test_rows_can_be_found_and_read_but_not_changed(app, client_for):
    analyst, visitor = client_for("analyst", admin=True), client_for("visitor")
    experiment = upload(visitor, name="<b>Teas</b>")
    analysis = analyse(visitor, experiment)
    with app.state.sessions() as session:
        ids = [experiment["id"], analysis["id"], session.scalar(select(Job.id))]
        ids.append(session.scalar(select(User.id).filter_by(name="visitor")))

    for view, row_id in zip(VIEWS, ids, strict=True):
        base = f"/admin/{view}"
        found = analyst.get(f"{base}/list", params={"search": row_id[2:]})
        details = analyst.get(f"{base}/details/{row_id}")
        assert row_id in found.text
        assert row_id not in analyst.get(f"{base}/list", params={"search": "nothing"}).text
        assert details.status_code == 200
        for hidden in ("argon2", "<b>Teas", "confusion_matrix"):
            assert hidden not in found.text + details.text
        attempts = [
            analyst.delete(f"{base}/delete", params={"pks": row_id}),
            analyst.post(f"{base}/edit/{row_id}", data={"name": "x"}),
            analyst.post(f"{base}/create", data={"name": "x"}),
            analyst.get(f"{base}/export/csv"),
            analyst.get(f"{base}/{row_id}/password_hash/download/"),
        ]
        assert {attempt.status_code for attempt in attempts} == {404}
    assert fetch(visitor, analysis["id"]) == analysis


def test_a_fault_of_the_program_shows_its_traceback_to_admins_only(app, client):
    experiment = upload(client)
    client.post(f"/api/experiments/{experiment['id']}/analyses/check", json=LDA)
    with app.state.sessions.begin() as session:  # The API has the table cached; the worker has not.
        session.execute(update(Revision).values(content=b"damaged"))

    analysis_id = submit(client, experiment)
    failed = fetch(client, analysis_id, wait=100)
    overview = client.get("/admin/").text
    assert failed["status"] == "failed"
    assert "Traceback" not in failed["error"]
    assert analysis_id in overview
    assert "Traceback" in overview
    assert "2 cores" in overview
    with app.state.sessions() as session:
        details = client.get(f"/admin/job/details/{session.scalar(select(Job.id))}").text
    assert 'pre-wrap">Traceback' in details
