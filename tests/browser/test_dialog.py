"""The analysis dialog: its defaults, its errors and advice, and the request that it sends."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.api import LDA, analyse, fetch, finished, sensor_csv, upload


@pytest.fixture
def experiment(api):
    """12 samples x 3 replicates in classes A, B and C, measured on four plates over six days."""
    header, *lines = sensor_csv().decode().splitlines()
    described = [f"{line},P{row // 9},2024-03-{row // 6 + 10}" for row, line in enumerate(lines)]
    return upload(api, "\n".join([f"{header},plate,date", *described]).encode())


def field(page, label):
    return page.get_by_label(label, exact=True)


def button(page, name):
    return page.get_by_role("button", name=name)


def open_dialog(page, experiment, method="LDA"):
    page.goto(f"/experiments/{experiment['id']}/analyses/new")
    field(page, "Method").select_option(label=method)
    field(page, "Label column").select_option("kind")


def expect_scheme(page, cv_method, folds):
    expect(field(page, "CV Method")).to_have_value(cv_method)
    expect(field(page, "Number of Folds")).to_have_value(str(folds))


def run(page, api):
    """The analysis that the dialog starts, once completed."""
    button(page, "Run analysis").click()
    page.wait_for_url(re.compile(r"/analyses/[0-9a-f]+$"))
    return finished(api, page.url.rpartition("/")[2])


def test_defaults_follow_the_label_until_overridden(page, experiment, check_accessibility):
    open_dialog(page, experiment)
    expect_scheme(page, "group", 12)
    schemes = field(page, "CV Method").get_by_role("option").all_inner_texts()
    assert schemes[:3] == ["Group K-Fold", "Stratified K-Fold", "Random K-Fold"]
    expect(page.get_by_role("img", name="12 samples in 12 folds, 0 split")).to_be_visible()
    check_accessibility(page)

    field(page, "Label column").select_option("sample_name")
    expect_scheme(page, "kfold", 6)

    field(page, "Number of Folds").fill("4")
    field(page, "Label column").select_option("kind")
    expect_scheme(page, "group", 12)
    expect(page.get_by_text("The label has set CV Method and Number of Folds anew")).to_be_visible()

    field(page, "Number of Folds").fill("4")
    button(page, "Use default: Number of Folds").click()
    expect_scheme(page, "group", 12)


def test_the_method_follows_the_label_until_one_is_chosen(page, api, experiment):
    page.goto(f"/experiments/{experiment['id']}/analyses/new")
    method, label = field(page, "Method"), field(page, "Label column")
    expect(method).to_have_value("lda")
    expect_scheme(page, "group", 12)

    label.select_option("")
    expect(page.get_by_role("link", name="Join a file of labels")).to_be_visible()
    button(page, "Look for structure").click()
    label.select_option("dye_a")
    expect(page.get_by_text("1 model to train")).to_be_visible()
    expect(method).to_have_value("pca")

    button(page, "Discard changes").click()
    label.select_option("dye_a")
    expect(method).to_have_value("pls")
    assert run(page, api)["submitted"]["method"] == "pls"


def test_defaults_follow_the_selected_rows(page, api, experiment):
    open_dialog(page, experiment)
    page.get_by_role("link", name="Choose rows in the table").click()
    page.get_by_role("checkbox", name=re.compile(r"row 1$", re.I)).click()
    page.get_by_role("checkbox", name=re.compile(r"row 18$", re.I)).click(modifiers=["Shift"])
    button(page, "Back to the analysis").click()

    expect(field(page, "Method")).to_have_value("lda")
    expect(page.get_by_text("Selected rows: 18 of 36.")).to_be_visible()
    expect_scheme(page, "group", 6)
    assert run(page, api)["request"]["rows"] == list(range(18))


def test_a_doubt_passed_over_at_import_returns_in_the_dialog(page, api):
    """Each class numbers its own samples from 0, so twelve samples pass for four."""
    text = re.sub(r"S(\d{3})", lambda name: str(int(name[1]) // 3), sensor_csv().decode())
    open_dialog(page, upload(api, text.encode()))
    expect_scheme(page, "group", 4)
    page.get_by_role("link", name="Settle this in the import settings").click()
    button(page, "(12 samples)").click()
    button(page, "Save changes").click()
    expect(page.get_by_role("button", name="Select by value")).to_be_visible()
    page.get_by_role("link", name="New analysis").click()
    expect_scheme(page, "group", 12)
    expect(page.get_by_role("link", name="Settle this")).to_have_count(0)


def test_questions_about_the_samples_are_answered_with_one_click(page, api):
    header, *lines = sensor_csv(n_samples=8).decode().splitlines()
    kinds = ["Control", "Treated", "QC"]
    rows = [
        f"{kinds[row // 8]}_{row % 8 + 1},{kinds[row // 8]},{line.split(',', 2)[2]}"
        for row, line in enumerate(lines)
    ]
    open_dialog(page, upload(api, "\n".join([header, *rows]).encode()))
    expect_scheme(page, "group", 16)
    expect(button(page, "They are replicates")).to_be_visible()
    button(page, "They are separate samples").click()
    button(page, "Take them in").click()
    expect_scheme(page, "group", 24)
    assert "of 24 unseen samples" in run(page, api)["summary"]


def test_impossible_folds_are_explained_under_their_field(page, experiment, check_accessibility):
    open_dialog(page, experiment)
    folds = field(page, "Number of Folds")
    folds.fill("13")
    expect(folds).to_have_accessible_description(re.compile("at most 12 folds"))
    expect(button(page, "Run analysis")).to_be_disabled()

    field(page, "CV Method").select_option(label="Stratified K-Fold")
    expect(folds).to_have_accessible_description(re.compile(r"A \(12\), B \(12\), C \(12\)"))
    check_accessibility(page)

    folds.fill("3")
    expect(button(page, "Run analysis")).to_be_enabled()


def test_split_replicates_are_pointed_out_and_mended_in_one_click(page, experiment):
    open_dialog(page, experiment)
    field(page, "CV Method").select_option(label="Random K-Fold")
    warning = page.get_by_role("region", name="Cross-Validation").get_by_role("note")
    expect(warning).to_contain_text("optimistic")
    expect(page.get_by_role("img", name=re.compile(r"in 5 folds, [1-9]\d* split"))).to_be_visible()

    button(page, "Use Group K-Fold").click()
    expect_scheme(page, "group", 12)
    expect(warning).to_have_count(0)


def test_leave_one_out_drops_a_number_of_folds_chosen_earlier(page, api, experiment):
    open_dialog(page, experiment)
    field(page, "Number of Folds").fill("4")
    field(page, "CV Method").select_option("none")
    expect(button(page, "Compare methods")).to_be_disabled()
    expect(field(page, "Permutation test")).to_have_count(0)
    field(page, "CV Method").select_option("leave_one_out")
    expect(field(page, "Number of Folds")).to_be_disabled()
    cv = run(page, api)["result"]["cv"]
    assert (cv["method"], cv["n_folds"]) == ("leave_one_out", 36)


def test_a_scripts_folds_without_a_scheme_keep_their_permutations(page, api, experiment):
    """Chrometrica runs "none" with a number of folds as Random K-Fold."""
    request = LDA | {"cv_method": "none", "cv_folds": 3, "n_permutations": 19}
    earlier = analyse(api, experiment, request)
    page.goto(f"/experiments/{experiment['id']}/analyses/new?from={earlier['id']}")
    assert run(page, api)["request"] == earlier["request"]


def test_advice_switches_to_walk_forward(page, api, experiment):
    open_dialog(page, experiment)
    button(page, "Walk forward").click()
    expect(field(page, "Order column")).to_have_value("date")
    field(page, "Number of Folds").fill("2")
    field(page, "Gap").fill("1")
    request = run(page, api)["request"]
    assert (request["cv_method"], request["cv_folds"], request["gap"]) == ("time_series", 2, 1)


def test_advice_changes_a_method_that_does_not_suit_the_label(page, experiment):
    open_dialog(page, experiment, "PLS")
    expect(field(page, "Label column")).to_have_attribute("aria-invalid", "true")
    button(page, "Use LDA").click()
    expect(field(page, "Method")).to_have_value("lda")
    expect(button(page, "Run analysis")).to_be_enabled()


def test_the_permutation_test_is_on_only_where_it_is_quick(page, experiment):
    open_dialog(page, experiment)
    shown = field(page, "Permutation test").locator("option:checked")
    expect(shown).to_have_text("Automatic: 999 permutations")
    expect(page.get_by_text("12,001 models to train")).to_be_visible()
    field(page, "Method").select_option("random_forest")
    button(page, "Parameters").click()
    field(page, "Drawn for each tree").select_option("rows")
    expect(shown).to_have_text("Automatic: off")


def test_every_option_reaches_the_request(page, api, experiment, check_accessibility):
    open_dialog(page, experiment, "PLS-DA")
    for folded in ("Parameters", "Preprocessing", "More options"):
        button(page, folded).click()
    field(page, "How to set Components").select_option(label="Tune over")
    field(page, "Components").fill("1, 2")
    page.get_by_label("Enable Feature Selection").check()
    field(page, "How to set Features to keep").select_option(label="Fixed")
    field(page, "Features to keep").fill("3")
    page.get_by_label("Average technical replicates").check()
    page.get_by_role("combobox", name="Features to leave out").fill("dye_f")
    page.get_by_role("option", name="dye_f").last.click()
    page.keyboard.press("Escape")
    for step in ("SNV", "Logarithm"):
        button(page, "Add step").click()
        page.get_by_role("menuitem", name=step).click()
    button(page, "Move Logarithm up").click()
    log = page.get_by_role("group", name="Step 1: Logarithm")
    recipe = page.get_by_role("group", name="Preprocessing steps")
    expect(recipe.get_by_role("alert")).to_contain_text("negative values in rows 1, 4")
    field(log, "Offset").fill("1e1")
    field(page, "Scaling").select_option("pareto")
    field(page, "Number of Folds").fill("3")
    field(page, "Permutation test").select_option(label="Off")
    field(page, "Repeats").fill("2")
    field(page, "Random seed").fill("7")
    field(page, "Hold-out test set").select_option(label="Chosen values of plate")
    page.get_by_role("combobox", name="Values to hold out").click()
    page.get_by_role("option", name="P3").click()
    page.keyboard.press("Escape")
    page.get_by_label("Leakage check").check()
    check_accessibility(page)

    expected = {
        "method": "pls_da",
        "params": {"n_components": [1, 2]},
        "feature_selection": {
            "method": "anova",
            "k": 3,
            "scope": "inside_folds",
            "by_sensor": False,
            "n_intervals": None,
        },
        "average_replicates": True,
        "features": ["dye_a", "dye_b", "dye_c", "dye_d", "dye_e"],
        "preprocessing": [{"step": "log", "offset": 10}, {"step": "snv"}],
        "scaling": "pareto",
        "cv_folds": 3,
        "cv_repeats": 2,
        "n_permutations": 0,
        "random_state": 7,
        "holdout": {
            "fraction": None,
            "column": "plate",
            "values": ["P3"],
            "samples": [],
            "rows": [],
        },
        "leakage_check": True,
    }
    submitted = run(page, api)["submitted"]
    assert {name: submitted[name] for name in expected} == expected


def test_a_malformed_value_is_refused_at_its_field(page, experiment):
    open_dialog(page, experiment)
    expect_scheme(page, "group", 12)
    button(page, "Parameters").click()
    field(page, "How to set Shrinkage").select_option(label="Fixed")
    field(page, "Shrinkage").fill("half")
    expect(field(page, "Shrinkage")).to_have_accessible_description(re.compile("not half"))
    field(page, "Shrinkage").fill("0,5")

    button(page, "More options").click()
    field(page, "Repeats").fill("101")
    expect(field(page, "Repeats")).to_have_accessible_description(re.compile("100"))
    expect(button(page, "Run analysis")).to_be_disabled()
    expect_scheme(page, "group", 12)


def test_pca_leaves_out_what_it_hides(page, api, experiment):
    open_dialog(page, experiment)
    page.get_by_label("Enable Feature Selection").check()
    field(page, "Number of Folds").fill("99")
    field(page, "Method").select_option("pca")
    expect(field(page, "CV Method")).to_have_count(0)
    submitted = run(page, api)["submitted"]
    assert (submitted["feature_selection"], submitted["cv_folds"]) == (None, None)


def test_a_finished_analysis_reopens_on_its_own_table(page, api, experiment):
    first = analyse(api, experiment, {**LDA, "cv_folds": 4, "params": {"shrinkage": 0.3}})
    api.patch(f"/api/experiments/{experiment['id']}", json={"roles": {"dye_a": "metadata"}})
    page.goto(f"/analyses/{first['id']}")
    page.get_by_role("link", name="Change and rerun").click()
    expect_scheme(page, "group", 4)
    expect(field(page, "Shrinkage")).to_have_value("0.3")
    expect(page.get_by_text("The table has changed since")).to_be_visible()

    field(page, "Number of Folds").fill("6")
    second = run(page, api)
    assert second["request"] == {**first["request"], "cv_folds": 6}
    assert second["revision_id"] == first["revision_id"]
    assert fetch(api, first["id"]) == first

    page.get_by_role("link", name="Change and rerun").click()
    button(page, "Use the current table").click()
    assert run(page, api)["result"]["n_features"] == 5


def test_a_rerun_shows_the_columns_that_correct_the_drift(page, api):
    rows = [
        f"S{n},{('QC', 'A', 'B')[n % 3]},{n + 1},{n // 12 + 1},"
        f"{100 + n + n * 7 % 5},{200 + n * n % 13},{50.5 + n * 5 % 7}"
        for n in range(24)
    ]
    table = "\n".join(["sample,kind,injection order,batch,m1,m2,m3", *rows])
    open_dialog(page, upload(api, table.encode()), "PCA")
    button(page, "Quality control").click()
    page.get_by_label("Correct drift").check()
    expect(field(page, "Injection order")).to_have_value("injection order")
    run(page, api)

    page.get_by_role("link", name="Change and rerun").click()
    expect(field(page, "Injection order")).to_have_value("injection order")
    expect(field(page, "Batch")).to_have_value("batch")
    field(page, "Batch").select_option(label="One batch")
    assert run(page, api)["request"]["quality_control"]["batch_column"] is False


def test_a_comparison_names_its_group_column(page, experiment):
    open_dialog(page, experiment)
    button(page, "More options").click()
    field(page, "Group column").select_option("date")
    button(page, "Compare methods").click()
    page.wait_for_url("**/comparisons/*")
    expect(page.get_by_text("6 folds · grouped by date")).to_be_visible()


def test_validation_outlasts_a_method_that_has_no_use_for_it(page, api, experiment):
    chosen = {"holdout": {"fraction": 0.2}, "group_column": "date", "cv_folds": 3}
    chosen |= {"random_state": 7, "n_permutations": 9, "feature_selection": {"k": 3}}
    first = analyse(api, experiment, LDA | chosen)
    page.goto(f"/experiments/{experiment['id']}/analyses/new?from={first['id']}")
    field(page, "Method").select_option("pca")
    expect(page.get_by_text("PCA also uses the samples of the hold-out")).to_be_visible()
    explored = run(page, api)["request"]
    assert (explored["group_column"], explored["holdout"], explored["unused"]) == (None, None, {})
    page.get_by_role("link", name="Change and rerun").click()
    field(page, "Method").select_option("lda")
    assert run(page, api)["request"] == first["request"]


def test_back_from_a_result_shows_what_was_run(page, api, experiment):
    open_dialog(page, experiment, "kNN")
    for folds in (4, 3):
        field(page, "Number of Folds").fill(str(folds))
        request = run(page, api)["request"]
        expect(page.get_by_role("region", name="Answer")).to_be_visible()
        page.go_back()
        expect(field(page, "Method")).to_have_value("knn")
        expect_scheme(page, request["cv_method"], folds)

    page.goto(f"/experiments/{experiment['id']}/analyses/new")
    expect(field(page, "Method")).to_have_value("lda")
