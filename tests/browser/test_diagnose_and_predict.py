"""From a model to its outliers, and on to a verdict on tomorrow's samples."""

import io
from itertools import pairwise

import pandas as pd
from playwright.sync_api import expect

from tests.support.api import LDA, analyse, predict, sensor_csv, upload

UNLIKE = "Unlike the training samples"
ALL = pd.read_csv(io.BytesIO(sensor_csv(n_samples=36, n_features=8)))
TRAINING, NEW = ALL[:90], ALL[90:].reset_index(drop=True)


def csv(frame):
    return frame.to_csv(index=False).encode()


def choose(page, name, frame):
    file = {"name": name, "mimeType": "text/csv", "buffer": csv(frame)}
    page.get_by_label("Table file").set_input_files(file)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def open_tab(page, name):
    page.get_by_role("navigation", name="Result").get_by_role("link", name=name).click()


def drawn(page, title):
    figure = page.get_by_role("figure", name=title)
    expect(figure.get_by_role("button", name="as SVG")).to_be_enabled()
    return figure


def test_a_sensor_array_from_upload_to_blind_samples(page, check_accessibility):
    training = TRAINING.copy()
    training.loc[40, "dye_e"] += 25
    page.goto("/")
    choose(page, "array.csv", training)
    button(page, "Import").click()
    page.get_by_role("link", name="New analysis").click()
    page.get_by_role("button", name="Run analysis").click()
    expect(page.get_by_role("region", name="Answer")).to_contain_text("of 30 unseen samples")

    page.get_by_role("link", name="see what stands out").click()
    expect(page.get_by_role("region", name="Outliers")).to_contain_text("in sample S013.")
    expect(drawn(page, "Contributions of S013")).to_contain_text("is that of dye_e")
    check_accessibility(page)
    button(page, "Select the outliers").click()
    button(page, "Exclude and rerun").click()
    page.get_by_label("Reason").fill("Air bubble")
    page.keyboard.press("Enter")
    expect(page.get_by_role("region", name="Outliers")).to_contain_text("None of the 89 rows")

    open_tab(page, "Scores")
    drawn(page, "Loadings")
    first_scores = page.get_by_role("table", name=", by row").get_by_role("row").nth(1)
    training_scores = first_scores.text_content()
    page.get_by_text("Out of fold").click()
    expect(drawn(page, "Out-of-fold scores").locator(".scatterlayer .point")).to_have_count(89)
    expect(first_scores).not_to_have_text(training_scores)
    check_accessibility(page)
    open_tab(page, "ROC")
    drawn(page, "ROC curves")
    check_accessibility(page)

    blind = NEW.drop(columns="kind")
    blind.loc[:2, "sample_name"] = "<b>solvent</b>"
    blind.loc[:2, ["dye_a", "dye_b"]] += 15
    open_tab(page, "Predict")
    choose(page, "blind.csv", blind.drop(columns="dye_h"))
    expect(page.get_by_role("alert")).to_contain_text("dye_h")
    expect(button(page, "Predict")).to_be_disabled()
    button(page, "Choose another file").click()
    parts = {"blind.csv": blind[:9], "more.csv": blind[9:]}
    files = [{"name": n, "mimeType": "text/csv", "buffer": csv(part)} for n, part in parts.items()]
    page.get_by_label("Table file").set_input_files(files)
    button(page, "Predict").dblclick()

    table = page.get_by_role("table", name="Predictions")
    expect(table.get_by_role("row", name="<b>solvent</b>")).to_contain_text(UNLIKE)
    expect(table.get_by_role("row", name="S031").get_by_role("cell").nth(3)).to_have_text("B")
    expect(table.get_by_role("row", name="S035")).to_contain_text("more.csv")
    points = drawn(page, "New samples on the score plot").locator(".scatterlayer .point")
    expect(points).to_have_count(89 + 6)
    check_accessibility(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download Predictions as CSV").click()
    assert pd.read_csv(download.value.path())["verdict"][:2].tolist() == [UNLIKE.lower(), "B"]

    page.reload()
    page.get_by_role("link", name="All predictions").click()
    expect(page.get_by_role("row", name="blind.csv and 1 more")).to_contain_text(UNLIKE.lower())
    check_accessibility(page)
    button(page, "Actions for blind.csv and 1 more").click()
    page.get_by_role("menuitem", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_text("No new samples have been sent")).to_be_visible()


def test_simca_acceptance_and_an_external_test(page, api, check_accessibility):
    page.emulate_media(color_scheme="dark")
    request = {**LDA, "method": "simca", "cv_folds": 5}
    analysis = analyse(api, upload(api, csv(TRAINING)), request)["id"]
    page.goto(f"/analyses/{analysis}/acceptance?points=out-of-fold")
    page.get_by_role("combobox", name="Class").select_option("B")
    expect(drawn(page, "Acceptance by class B")).to_contain_text("the fold that held it out")
    check_accessibility(page)

    prediction = predict(api, analysis, csv(NEW.replace({"kind": {"C": "Z"}})))["id"]
    page.goto(f"/analyses/{analysis}/predict?prediction={prediction}")
    expect(page.get_by_role("note")).to_contain_text("does not know Z")
    page.get_by_role("button", name="of Z predicted as").first.click()
    check_accessibility(page)
    # A new row's number must never reach the exclusions of the analysed table.
    page.get_by_role("checkbox", name="Select S03").first.check()
    expect(page.get_by_role("region", name="Selected rows")).to_be_visible()
    expect(button(page, "Exclude and rerun")).to_have_count(0)


def test_long_names_of_outliers_stay_apart_and_in_the_frame(page, api):
    frame = TRAINING.filter(like="dye").copy()
    frame[:3] = frame[:3].add([60, 70, 80], axis=0)
    frame.insert(0, "sample", [f"North vineyard, late harvest, tank {n}" for n in frame.index])
    request = {"method": "pca", "params": {"n_components": 1}}
    page.goto(f"/analyses/{analyse(api, upload(api, csv(frame)), request)['id']}/outliers")
    figure = drawn(page, "T² against Q")
    names = figure.locator(".textpoint tspan:first-child")
    expect(names).to_have_count(3)
    boxes = sorted((each.bounding_box() for each in names.all()), key=lambda box: box["y"])
    assert all(a["y"] + a["height"] <= b["y"] + 1 for a, b in pairwise(boxes))
    plot = figure.locator(".main-svg").first.bounding_box()
    assert max(box["x"] + box["width"] for box in boxes) <= plot["x"] + plot["width"] + 1
