"""Selections, options from a second tab, stale options, and what tells analyses apart."""

import pytest

from tests.support.api import LDA, analyse, fetch, sensor_csv, upload

ORIGINS = "\n".join(["sample_name,age,site", *(f"S{n:03},{20 + n},P_{n // 2}" for n in range(12))])


class Stored:
    """An experiment, as it is after each call that changes it."""

    def __init__(self, client, experiment):
        self.client, self.now = client, experiment
        self.address = f"/api/experiments/{experiment['id']}"

    def call(self, method, path="", **sent):
        response = self.client.request(method, self.address + path, **sent)
        assert response.is_success, response.text
        answer = response.json() if response.content else None
        self.now = answer if answer and "revision_number" in answer else self.now
        return answer

    def add(self, use, name, content):
        self.call("POST", f"/{use}", files={"file": (name, content)})

    def remove(self, name):
        [file] = [each for each in self.now["files"] if each["filename"] == name]
        self.call("DELETE", f"/files/{file['id']}")

    def read_with(self, **options):
        self.call("PATCH", json={"options": self.now["options"] | options})

    def save(self, rows, name="chosen"):
        """Returns what reads it back, as (rows, number gone)."""
        saved = self.call("POST", "/selections", json={"name": name, "rows": rows})

        def read():
            found = self.call("GET", f"/selections/{saved['id']}")
            return found["rows"], found["n_gone"]

        return read

    def role(self, name):
        return next(each["role"] for each in self.now["columns"] if each["name"] == name)


@pytest.fixture
def stored(client):
    return Stored(client, upload(client))


def test_a_selection_follows_its_rows_and_never_takes_another_files(stored):
    second, third = sensor_csv(seed=1), sensor_csv(seed=2)
    stored.add("append", "second.csv", second)
    chosen = stored.save([1, 35, 36, 40])
    stored.call("PUT", "/selection", json={"rows": [2, 37]})

    stored.remove("second.csv")
    stored.add("append", "second.csv", third)  # The same name and number of rows.
    assert chosen() == ([1, 35], 2)
    assert stored.call("GET", "/selection") == {"rows": [2], "n_gone": 1}

    stored.add("append", "second.csv", second)
    stored.call("PATCH", json={"roles": {"dye_a": "metadata"}})
    assert chosen() == ([1, 35, 72, 76], 0)

    stored.read_with(header_rows=2, roles={})  # The first row becomes part of the header.
    assert stored.now["n_rows"] == 107
    assert chosen() == ([0, 34, 71, 75], 0)


def test_a_selection_of_plates_follows_their_wells(client):
    stored = Stored(client, client.post("/api/examples/raw-plates").json())
    chosen = stored.save([1, 3])
    first, second = (each["filename"] for each in stored.now["files"][:2])
    stored.remove(first)
    assert chosen() == ([0, 2], 0)
    stored.remove(second)
    assert chosen() == ([1], 1)


def test_scripts_use_rename_and_delete_selections(client, stored):
    stored.add("append", "second.csv", sensor_csv(seed=1))
    stored.save([0], "few")
    stored.save(list(range(18)), "few")
    stored.save(list(range(40)), "many")
    few, many = stored.call("GET", "/selections")["items"]
    assert (few["n_rows"], many["n_rows"]) == (18, 40)
    queued = stored.call("POST", "/analyses?selection=few", json=LDA)
    assert fetch(client, queued["id"])["request"]["rows"] == list(range(18))

    def refusal(method, path, body):
        return client.request(method, stored.address + path, json=body).json()["detail"]

    stored.remove("second.csv")
    assert "lacks 4 of the 40 rows" in refusal("POST", "/comparisons?selection=many", LDA)
    assert "not both" in refusal("POST", "/analyses/check?selection=few", LDA | {"rows": [0]})
    assert "no row 36" in refusal("PUT", "/selection", {"rows": [36]})
    assert "already" in refusal("PATCH", f"/selections/{few['id']}", {"name": "many"})
    stored.call("DELETE", f"/selections/{many['id']}")
    stored.call("PATCH", f"/selections/{few['id']}", json={"name": "many"})
    assert stored.call("POST", "/analyses/check?selection=many", json=LDA)["n_rows"] == 18
    assert "no selection “few”" in refusal("POST", "/analyses?selection=few", LDA)


def test_two_tabs_keep_each_others_options(client, stored):
    base = stored.now

    def from_base(**options):
        change = {"options": base["options"] | options, "based_on": base["revision_id"]}
        return client.patch(stored.address, json=change)

    block = {"kind": "every", "name": "block", "n": 6}
    assert from_base(roles={"dye_a": "metadata"}, derived=[block]).is_success
    both = from_base(roles={"dye_b": "metadata"}, derived=[block | {"name": "run"}]).json()
    assert both["options"]["roles"] == {"dye_a": "metadata", "dye_b": "metadata"}
    assert [each["name"] for each in both["options"]["derived"]] == ["block", "run"]

    assert from_base(group_replicates={"kind": "blocks", "n": 3}).is_success
    assert from_base(group_replicates={"kind": "blocks", "n": 6}).status_code == 409


@pytest.mark.parametrize("order", [1, -1])
def test_taking_back_the_only_role_leaves_another_tabs(stored, order):
    base = stored.call("PATCH", json={"roles": {"dye_a": "metadata"}})
    for roles in [{}, {"dye_a": "metadata", "dye_b": "metadata"}][::order]:
        options = base["options"] | {"roles": roles}
        stored.call("PATCH", json={"options": options, "based_on": base["revision_id"]})
    assert stored.now["options"]["roles"] == {"dye_b": "metadata"}


@pytest.mark.parametrize(
    "options",
    [
        {"roles": {"age": "metadata", "site": "metadata"}},
        {"rename": {"age": "years"}, "roles": {"years": "feature"}},
        {"fill_down": ["site"], "merge_similar": ["site"], "sample_column": "site"},
        {"group_replicates": {"kind": "name", "column": "site"}},
        {
            "derived": [{"kind": "part", "name": "part", "column": "site"}],
            "roles": {"part": "metadata"},
        },
    ],
)
def test_options_about_a_removed_files_columns_never_block(client, stored, options):
    stored.call("PATCH", json={"roles": {"dye_a": "metadata"}})
    before = stored.now["options"]
    stored.add("join", "origins.csv", ORIGINS)
    stored.read_with(**options | {"roles": before["roles"] | options.get("roles", {})})
    stored.remove("origins.csv")
    assert {k: v for k, v in stored.now["options"].items() if v} == {
        k: v for k, v in before.items() if v
    }
    assert "stale_options" in [note["code"] for note in stored.now["notes"]]
    assert client.patch(stored.address, json={"roles": {"agee": "feature"}}).status_code == 422


def test_grid_values_that_cannot_be_used_are_named(stored):
    grids = {"params": {"n_components": [1, 2, 50]}, "feature_selection": {"k": [3, 4, 9]}}
    check = stored.call("POST", "/analyses/check", json=LDA | {"method": "pls_da"} | grids)
    said = {n["field"]: n["message"] for n in check["notices"] if n["code"] == "unused_values"}
    assert said["params.n_components"].startswith("Not tried: 50.")
    assert said["feature_selection.k"].startswith("Not tried: 9.")


def test_the_list_tells_methods_of_one_name_apart_and_never_hides_exclusions(client, stored):
    changes = [{}, {"method": "knn"}, {"method": "qda", "exclusions": [{"row": 3}]}]
    runs = [analyse(client, stored.now, LDA | each) for each in changes]
    for run in runs[:2]:
        client.patch(f"/api/analyses/{run['id']}", json={"name": "For the paper"})
    assert [each["differences"] for each in stored.call("GET", "/analyses")["items"][::-1]] == [
        ["Method: LDA"],
        ["Method: kNN"],
        ["Excluded: 1 row (4)"],
    ]


def test_the_list_says_in_words_what_an_analysis_is_without(client, stored):
    for each in {}, {"exclusions": [{"row": 3}], "rows": list(range(30)), "scaling": "pareto"}:
        analyse(client, stored.now, LDA | {"cv_folds": 3} | each)
    said = stored.call("GET", "/analyses")["items"][-1]["differences"]
    assert said == ["All rows", "No rows excluded", "Not set: Scaling"]


@pytest.mark.parametrize("value", ["[NaN, NaN]", r'"\ud800"', "[" * 250 + "]" * 250], ids=len)
def test_unused_fields_that_could_not_be_served_again_are_refused(client, stored, value):
    body = '{"method": "pca", "unused": {"holdout": VALUE}}'.replace("VALUE", value)
    headers = {"Content-Type": "application/json"}
    answer = client.post(f"{stored.address}/analyses", content=body, headers=headers)
    assert [each["field"] for each in answer.json()["errors"]] == ["unused"]


def test_the_list_names_no_setting_that_the_method_ignored(client, stored):
    for changes in {}, {"group_column": "kind", "scaling": "pareto"}, {"cv_folds": 4}:
        analyse(client, stored.now, {"method": "pca"} | changes)
    listed = stored.call("GET", "/analyses")["items"]
    assert [each["differences"] for each in listed] == [
        ["Default settings", "Repeats an earlier one"],
        ["Scaling: Pareto"],
        ["Default settings"],
    ]


def test_the_list_says_what_differs(client, stored):
    exclusions = [{"row": 3, "reason": "Bubble"}, {"row": 4, "reason": "Bubble"}]
    changes = [
        {},
        {"cv_folds": 4, "params": {"shrinkage": 0.3}},
        {"preprocessing": [{"step": "snv"}], "rows": list(range(18))},
        {"exclusions": exclusions},
        {"unused": {"search": {"breadth": "narrow"}}},
        {"method": "knn"},
    ]
    runs = [analyse(client, stored.now, LDA | each) for each in changes]
    assert [each["differences"] for each in stored.call("GET", "/analyses")["items"][::-1]] == [
        ["Default settings"],
        ["Shrinkage: 0.3", "Number of Folds: 4"],
        ["Selected rows: 18 (1\N{EN DASH}18)", "Preprocessing: SNV"],
        ["Excluded: 2 rows (4\N{EN DASH}5)"],
        ["Default settings", "Repeats an earlier one"],
        [],
    ]
    address = f"/api/analyses/{runs[3]['id']}"
    assert [each["sample"] for each in client.get(f"{address}/exclusions").json()] == ["S001"] * 2
    assert runs[3]["given_name"] is None
    client.patch(address, json={"name": "LDA: kind (final)"})
    assert fetch(client, runs[3]["id"])["given_name"] == "LDA: kind (final)"
