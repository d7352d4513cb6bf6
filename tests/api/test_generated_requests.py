"""schemathesis makes requests from the OpenAPI document; none may get a server error."""

import os

import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from tests.support.api import LDA, analyse, compare, predict, release, sensor_csv, upload

N_EXAMPLES = int(os.environ.get("ALIQUOT_TEST_EXAMPLES", "6"))
MODES = [schemathesis.GenerationMode.POSITIVE, schemathesis.GenerationMode.NEGATIVE]


def exercise(operation, url, headers, ids):
    cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in MODES])

    @given(
        cases,
        st.sampled_from([LDA, {"method": "pca"}, {"method": "pls", "label_column": "dye_a"}, {}]),
    )
    @settings(
        max_examples=N_EXAMPLES,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    def call(case, names):
        # Made-up ids and names would get no further than the first check.
        case.path_parameters = {name: ids.get(name, x) for name, x in case.path_parameters.items()}
        if isinstance(case.body, dict) and "method" in case.body:
            case.body = case.body | names
        response = case.call(base_url=url, headers=headers, timeout=150)
        assert response.status_code < 500, case.as_curl_command()

    call()


def test_no_generated_request_gets_a_server_error(app, client_for):
    analyst = client_for("analyst")
    experiment = upload(analyst)
    analysis_id = analyse(analyst, experiment)["id"]
    selections = f"/api/experiments/{experiment['id']}/selections"
    ids = {
        "model_id": release(analyst, analysis_id)["id"],
        "selection_id": analyst.post(selections, json={"name": "One", "rows": [0]}).json()["id"],
        "experiment_id": experiment["id"],
        "analysis_id": analysis_id,
        "prediction_id": predict(analyst, analysis_id, sensor_csv())["id"],
        "comparison_id": compare(analyst, experiment, methods=["lda", "knn"])["id"],
    }
    schema = schemathesis.openapi.from_dict(app.openapi())
    operations = [result.ok() for result in schema.get_all_operations()]

    def destroys_the_ids(operation):
        return operation.method == "delete", -len(operation.path)

    for operation in sorted(operations, key=destroys_the_ids):
        exercise(operation, app.state.url, {"Authorization": analyst.headers["Authorization"]}, ids)
