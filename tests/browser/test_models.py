"""From a result to a model on a second instrument, which a colleague then uses."""

import pandas as pd
from playwright.sync_api import expect

from tests.browser.test_accounts import sign_in
from tests.chemometrics.test_transfer import spectra
from tests.support.api import analyse, predict, upload


def csv(frame: pd.DataFrame):
    return frame.to_csv(index=False).encode()


def test_a_model_is_released_transferred_shared_exported_and_deleted(
    lab, open_page, check_accessibility
):
    for name in "owner", "guest":
        lab.add_user(name, f"password of {name}")
    with lab.client(lab.run("user", "token", "owner").stdout.strip()) as api:
        request = {"method": "pls", "label_column": "fat", "cv_folds": 5}
        analysis = analyse(api, upload(api, csv(spectra(0, 40))), request)["id"]
        run = predict(api, analysis, csv(spectra(1, 6, offset=0.5, prefix="N")))["id"]
    page = open_page(lab)

    def click(name, role="button"):
        page.get_by_role(role, name=name, exact=True).click()

    page.goto(f"/analyses/{analysis}/predict?prediction={run}")
    sign_in(page, "owner")
    click("Release and transfer")
    page.get_by_role("dialog").get_by_role("combobox").fill("Fat")
    click("Release")
    expect(page.get_by_role("table", name="Standards to measure")).to_contain_text("SA")
    standards = {"name": "b.csv", "mimeType": "", "buffer": csv(spectra(0, 15, offset=0.5))}
    page.locator("input[type=file]").first.set_input_files(standards)
    expect(page.get_by_text("using 15 standards measured on both").first).to_be_visible()
    check_accessibility(page)
    click("Release the transferred model")
    expect(page.get_by_role("heading", name="Fat, transferred")).to_be_visible()
    address = page.url

    click("Sharing", "link")
    page.get_by_role("combobox", name="Accounts").fill("guest")
    page.keyboard.press("Enter")
    click("Save")
    expect(page.get_by_text("Saved.", exact=True)).to_be_visible()
    theirs = open_page(lab)
    theirs.goto(address)
    sign_in(theirs, "guest")
    expect(theirs.get_by_role("heading", name="Fat, transferred")).to_be_visible()
    for owners_only in "Export", "Sharing", "Transfer":
        expect(theirs.get_by_text(owners_only, exact=True)).to_have_count(0)

    click("Export")
    with page.expect_download() as download:
        click("Download", "link")
    page.get_by_role("button", name="Actions for").click()
    page.get_by_role("menuitem", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_role("table", name="Models")).not_to_contain_text("transferred")
    page.locator("input[type=file]").set_input_files(download.value.path())
    expect(page.get_by_text("Version 2 ·")).to_be_visible()
    theirs.goto("/models")
    expect(theirs.get_by_text("No models yet")).to_be_visible()
