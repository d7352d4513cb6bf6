"""A technician's drop of files, and the owner's way from its log to the next version."""

from playwright.sync_api import expect

from tests.api.test_routine import mixtures, names, released
from tests.browser.test_accounts import sign_in
from tests.support.api import predict_with


def as_file(name, content):
    return {"name": name, "mimeType": "", "buffer": content}


def test_a_guest_measures_and_the_owner_checks_and_retrains(lab, open_page, check_accessibility):
    for name in "owner", "guest":
        lab.add_user(name, f"password of {name}")
    with lab.client() as api:
        api.post("/api/session", json={"name": "owner", "password": "password of owner"})
        _, model, address = released(api)
        api.patch(address, json={"shared": True}).raise_for_status()
        predict_with(api, model["id"], mixtures(["secret"], 3)[0])
    owner, guest = open_page(lab), open_page(lab)
    owner.goto(f"/models/{model['id']}/limits")
    sign_in(owner, "owner")
    owner.get_by_label("High limit").press_sequentially("5,5")
    owner.get_by_role("button", name="Save").click()
    expect(owner.get_by_text("Saved.")).to_be_visible()

    guest.goto("/routine")
    sign_in(guest, "guest")
    content, fat = mixtures(names("N", 8), 2)
    day = as_file("day.csv", content + b"\nfar,9,0,9,0,9,0,9,0")
    guest.locator("input[type=file]").first.set_input_files([day, as_file("torn.csv", b"a\n1")])
    expect(guest.get_by_text("torn.csv was left out")).to_be_visible()
    guest.reload()
    results = guest.get_by_role("table", name="Results")
    expect(results).to_contain_text("passes if at most 5.5")
    expect(results.get_by_role("row").filter(has_text="N3")).to_contain_text("PassTrust it")
    expect(results.get_by_role("row").last).to_contain_text("No answerAsk")
    check_accessibility(guest)
    guest.goto(f"/models/{model['id']}/log")
    expect(guest.get_by_role("table", name="Log")).to_contain_text("N7")
    expect(guest.get_by_text("secret")).to_have_count(0)
    expect(guest.get_by_label("Reference for N7")).to_have_count(0)

    owner.get_by_role("link", name="Log", exact=True).click()
    owner.get_by_role("button", name="Actions for secret").click()
    owner.get_by_role("menuitem", name="Delete").click()
    owner.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(owner.get_by_text("secret")).to_have_count(0)
    owner.get_by_role("button", name="Add references from a file").click()
    lines = [f"N{n};{value:.4f}".replace(".", ",") for n, value in enumerate(fat)]
    references = as_file("lab.csv", "\n".join(["Sample;Fat", *lines]).encode())
    owner.get_by_role("dialog").locator("input[type=file]").set_input_files(references)
    owner.get_by_role("button", name="Add", exact=True).click()
    expect(owner.get_by_text("Version 1 on 8 samples")).to_be_visible()
    owner.get_by_label("Reference for N7").fill("")
    owner.keyboard.press("Enter")
    expect(owner.get_by_text("Version 1 on 7 samples")).to_be_visible()
    owner.get_by_role("button", name="Add these samples to the training table").click()
    expect(owner.get_by_text("Added 7 samples")).to_be_visible()
    owner.get_by_role("button", name="Run with the same settings").click()
    owner.get_by_role("button", name="Release model").click()
    owner.get_by_role("button", name="Release", exact=True).click()
    owner.wait_for_url("**/models/*")
    guest.goto(f"/routine?model={model['id']}")
    expect(guest.get_by_text("Fat, version 2 (owner)").first).to_be_visible()
