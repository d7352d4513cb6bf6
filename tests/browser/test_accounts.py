"""Signing in, tokens and sharing, on a server with accounts."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import watched_page
from tests.support.api import analyse, upload
from tests.support.forked import QuickServer


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with QuickServer(tmp_path_factory.mktemp("lab"), concurrency=1) as server:
        server.add_user("admin", "password of admin", admin=True)
        server.add_user("member", "password of member")
        yield server


def sign_in(page, name, password=None):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password", exact=True).fill(password or f"password of {name}")
    page.keyboard.press("Enter")


def test_sign_in_keeps_the_address_and_tokens_are_revocable(open_page, lab, check_accessibility):
    page = open_page(lab)
    page.goto("/account")
    sign_in(page, "admin", "a wrong guess")
    expect(page.get_by_role("alert")).to_contain_text("wrong")
    check_accessibility(page)
    sign_in(page, "admin")
    expect(page.get_by_role("link", name="Admin", exact=True)).to_be_visible()

    page.get_by_label("What the token is for").fill("Plate reader")
    page.get_by_role("button", name="Make a token").click()
    with lab.client(page.get_by_label("New token").input_value()) as script:
        assert script.get("/api/experiments").status_code == 200
        check_accessibility(page)
        page.get_by_role("button", name="Revoke Plate reader").click()
        page.get_by_role("dialog").get_by_role("button", name="Revoke").click()
        expect(page.get_by_text("You have no tokens.")).to_be_visible()
        assert script.get("/api/experiments").status_code == 401

    page.get_by_role("button", name="admin").click()
    page.get_by_role("menuitem", name="Sign out").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    assert page.request.get("/api/experiments").status == 401


def test_a_link_to_a_report_leads_through_the_sign_in(open_page, lab):
    with lab.client() as member:
        member.post("/api/session", json={"name": "member", "password": "password of member"})
        analysis = analyse(member, upload(member))
        report = f"/api/analyses/{analysis['id']}/report.html"
        page = open_page(lab)
        page.goto(report)
        sign_in(page, "member")
        expect(page).to_have_url(lab.url + report)
        expect(page.get_by_role("heading", level=1)).to_contain_text(analysis["name"])
        page.goto("/sign-in?next=//localhost/api/")
        expect(page).to_have_url(lab.url + "/")
        refusal = page.request.get("/admin/", headers={"Accept": "text/html"})
        assert refusal.text() == "The admin pages are for admins only."
        member.delete(f"/api/experiments/{analysis['experiment_id']}")


def test_a_shared_experiment_is_read_only_for_others(open_page, lab):
    with lab.client() as script:
        script.post("/api/session", json={"name": "admin", "password": "password of admin"})
        address = f"/experiments/{upload(script, name='Teas')['id']}"
    owner, member = open_page(lab), open_page(lab)
    for page, name in ((owner, "admin"), (member, "member")):
        page.goto(address)
        sign_in(page, name)
    expect(member.get_by_role("alert")).to_contain_text("no such experiment")

    owner.get_by_role("button", name="Actions for Teas").click()
    owner.get_by_role("menuitem", name="Share with the lab").click()
    expect(owner.get_by_text("Shared with the lab")).to_be_visible()

    member.get_by_role("button", name="Try again").click()
    expect(member.get_by_text("Shared by admin, read-only")).to_be_visible()
    for owners_only in ("New analysis", "Import settings", "Admin"):
        expect(member.get_by_role("link", name=owners_only)).to_be_hidden()
    member.get_by_role("link", name="Explore").click()
    expect(member.get_by_role("figure", name="Raw response profiles")).to_contain_text("dye_a")

    member.context.clear_cookies()
    member.get_by_role("link", name="Heat map").click()
    expect(member.get_by_role("heading", name="Sign in")).to_be_visible()


def test_a_tab_stops_showing_what_its_user_may_no_longer_read(open_page, lab):
    first = open_page(lab)
    result = first.get_by_role("heading", name="LDA: kind")
    gone = first.get_by_role("alert").filter(has_text="no such analysis")
    with lab.client() as admin, watched_page(first.context, lab.url) as second:
        admin.post("/api/session", json={"name": "admin", "password": "password of admin"})
        experiment = upload(admin, name="Wines")
        address = f"/experiments/{experiment['id']}"
        analysis = f"/analyses/{analyse(admin, experiment)['id']}"

        def switch_in_second_tab(former, name):
            second.get_by_role("button", name=former, exact=True).click()
            second.get_by_role("menuitem", name="Sign out").click()
            expect(first.get_by_role("heading", name="Sign in")).to_be_visible()
            sign_in(second, name)

        def expect_gone():
            # Figures that were still loading are refused first, each with an alert of its own.
            expect(result).to_have_count(0)
            expect(gone).to_be_visible()

        first.clock.install()
        first.goto(analysis)
        sign_in(first, "admin")
        expect(result).to_be_visible()

        second.context.clear_cookies()  # So the first tab sees no sign-out in between.
        second.goto("/")
        sign_in(second, "member")
        expect_gone()
        expect(first.get_by_role("button", name="member")).to_be_visible()

        admin.patch(f"/api{address}", json={"shared": True})
        first.reload()
        expect(result).to_be_visible()
        admin.patch(f"/api{address}", json={"shared": False})
        first.clock.fast_forward(10_000)
        expect_gone()

        switch_in_second_tab("member", "admin")
        expect(result).to_be_visible()
        second.get_by_role("button", name="Actions for Wines").click()
        second.get_by_role("menuitem", name="Delete").click()
        second.get_by_role("dialog").get_by_role("button", name="Delete").click()
        expect_gone()


def test_a_server_without_an_account_says_how_to_make_one(page):
    """The answer is simulated, since a test server never listens beyond this computer."""
    closed = {"sign_in_required": True, "has_accounts": False, "user": None}
    page.route("**/api/session", lambda route: route.fulfill(json=closed), times=1)
    page.goto("/")
    expect(page.get_by_text("aliquot user add NAME --admin")).to_be_visible()
    page.get_by_role("button", name="Check again").click()
    expect(page.get_by_role("heading", name="Experiments", exact=True)).to_be_visible()


def test_a_banner_shows_for_as_long_as_no_worker_runs(page, check_accessibility):
    """The first answers are simulated, since the embedded worker cannot be stopped alone."""
    idle = {"n_workers": 0, "n_cores": 0, "n_queued": 0, "n_running": 0, "broker_answers": True}
    page.route("**/api/workers", lambda route: route.fulfill(json=idle))
    page.goto("/")
    banner = page.get_by_text("No worker is running.")
    expect(banner).to_be_visible()
    check_accessibility(page)
    idle |= {"n_workers": 1, "broker_answers": False}
    expect(page.get_by_text("Redis, does not answer")).to_be_visible()
    page.unroute("**/api/workers")
    expect(page.get_by_role("alert")).to_be_hidden()
