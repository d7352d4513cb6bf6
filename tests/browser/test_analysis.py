"""An analysis from upload to result, and what can become of it."""

import re

from playwright.sync_api import expect

from tests.support.api import ENDLESS, LDA, analyse, fetch, sensor_csv, submit, upload


def test_from_upload_to_result_with_double_clicks(page, api, check_accessibility):
    page.goto("/")
    file = {"name": "clicked twice.csv", "mimeType": "text/csv", "buffer": sensor_csv()}
    page.get_by_label("Table file").set_input_files(file)
    page.get_by_role("button", name="Import", exact=True).dblclick()
    page.get_by_role("link", name="New analysis").click()
    page.get_by_role("button", name="Run analysis").dblclick()

    answer = page.get_by_role("region", name="Answer")
    expect(answer).to_contain_text("of 12 unseen samples were assigned correctly")
    analysis = fetch(api, page.url.rpartition("/")[2])
    expect(answer).to_contain_text(analysis["result"]["summary"])
    assert analysis["request"]["n_permutations"] == 999
    check_accessibility(page)

    page.get_by_role("link", name="Analyses").click()
    expect(page.get_by_role("row", name=analysis["name"])).to_contain_text(analysis["headline"])
    assert api.get("/api/experiments", params={"q": "clicked twice"}).json()["total"] == 1
    assert api.get(f"/api/experiments/{analysis['experiment_id']}/analyses").json()["total"] == 1
    check_accessibility(page)


def test_a_running_analysis_shows_progress_and_can_be_cancelled(page, api, check_accessibility):
    analysis_id = submit(api, upload(api), ENDLESS)
    try:
        page.goto(f"/analyses/{analysis_id}")
        expect(page.get_by_role("status").filter(has_text="Running")).to_be_visible()
        progress = page.get_by_role("progressbar", name="Progress")
        expect(progress).not_to_have_attribute("aria-valuenow", "0")
        check_accessibility(page)
        page.get_by_role("button", name="Cancel analysis").click()
        expect(page.get_by_text("This analysis was cancelled.")).to_be_visible()
        assert fetch(api, analysis_id)["status"] == "cancelled"
    finally:
        api.post(f"/api/analyses/{analysis_id}/cancel")


def test_a_failure_gives_its_cause_and_leads_back_to_the_dialog(page, api, check_accessibility):
    # These spectra cancel in pairs, so the fold that holds out the last has a flat mean spectrum.
    # They are too many for the check to try every fold beforehand.
    rows = [f"S{n},{'AB'[n > 0]},{15 + n},15,{15 - n}" for n in range(-12, 13) if n]
    table = "\n".join(["sample_name,kind,red,green,blue", *rows, "odd,A,0.7,2.9,8.5"])
    request = {**LDA, "cv_method": "leave_one_out", "preprocessing": [{"step": "msc"}]}
    analysis = fetch(api, submit(api, upload(api, table.encode()), request), wait=60)
    assert analysis["status"] == "failed"

    page.goto(f"/analyses/{analysis['id']}")
    expect(page.get_by_role("alert")).to_contain_text(analysis["error"])
    check_accessibility(page)
    page.get_by_role("link", name="Change the settings").click()
    expect(page.get_by_label("CV Method", exact=True)).to_have_value("leave_one_out")


def test_an_analysis_can_be_renamed_and_deleted(page, api):
    analysis = analyse(api, upload(api))
    page.goto(f"/analyses/{analysis['id']}")
    page.get_by_role("button", name=f"Actions for {analysis['name']}").click()
    page.get_by_role("menuitem", name="Rename").click()
    page.get_by_role("dialog").get_by_label("Name").fill("First try")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="First try")).to_be_visible()

    page.get_by_role("link", name="Analyses").click()
    page.get_by_role("button", name="Actions for First try").click()
    page.get_by_role("menuitem", name="Delete").click()
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(page.get_by_text("No analyses yet")).to_be_visible()

    page.go_back()
    expect(page.get_by_role("alert")).to_contain_text(re.compile("analysis", re.I))
    expect(page.get_by_role("region", name="Answer")).to_have_count(0)
