"""Sends what /docs prefills, with only the ids and a file added."""

from tests.support.api import analyse, compare, predict_with, release, upload

STANDARDS = b"concentration,signal\n0,0.01\n1,0.22\n2,0.39\n3,0.61\n4,0.80\n5,1.02\n"
CURVE = {"method": "calibration_curve", "label_column": "concentration", "features": ["signal"]}
FILES = {
    "/read-back/files": b"sample,signal\nA,0.5\nB,0.7\n",
    "/plate-maps/read": b"sensor,1,2,3\nA,x,y,z\nB,x,y,z\n",
}
NEEDS_A_PASSWORD = {"sign_in", "change_password"}


def prefilled(document, operation, file):
    """The keywords of each request that the page offers for the operation."""
    content = operation.get("requestBody", {}).get("content", {})
    if body := content.get("application/json"):
        return [{"json": each["value"]} for each in body["examples"].values()]
    if form := content.get("multipart/form-data"):
        schema = document["components"]["schemas"][form["schema"]["$ref"].rpartition("/")[2]]
        texts = {
            name: field.get("default", field.get("example", "string"))
            for name, field in schema["properties"].items()
            if "contentMediaType" not in field.get("items", field)
        }
        return [{"data": texts, "files": {"file": ("more.csv", file)}}]
    return [{}]


def test_every_prefilled_request_runs(client_for):
    client = client_for("analyst")
    experiment = client.post("/api/examples/sensor-array").json()
    table = client.get(f"/api/experiments/{experiment['id']}/table.csv").content
    analysis_id = analyse(client, experiment, {"method": "lda", "label_column": "juice"})["id"]
    curve_id = analyse(client, upload(client, STANDARDS), CURVE)["id"]
    model_id = release(client, analysis_id)["id"]
    selections = f"/api/experiments/{experiment['id']}/selections"
    ids = {
        "model_id": model_id,
        "prediction_id": predict_with(client, model_id, table)["id"],
        "selection_id": client.post(selections, json={"name": "One", "rows": [0]}).json()["id"],
        "experiment_id": experiment["id"],
        "analysis_id": analysis_id,
        "comparison_id": compare(
            client, experiment, 0, methods=["lda", "knn"], label_column="juice"
        )["id"],
    }
    first_sample = table.splitlines()[1].split(b",")[0]
    files = FILES | {"/join": b"sample_name,farm\n%s,north\n" % first_sample}
    model_file = client.get(f"/api/models/{model_id}/file").content
    document = client.get("/openapi.json").json()

    refused = {}
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            required = [each for each in operation.get("parameters", []) if each.get("required")]
            has_ids_only = all(e["name"].endswith("_id") and e["in"] == "path" for e in required)
            if has_ids_only and "requestBody" not in operation:
                continue
            if operation["operationId"] in NEEDS_A_PASSWORD:
                continue
            values = {each["name"]: each.get("example", "") for each in required} | ids
            if "/read-back" in path:
                values["analysis_id"] = curve_id
            query = {
                each["name"]: values[each["name"]] for each in required if each["in"] == "query"
            }
            file = next((content for end, content in files.items() if end in path), table)
            if operation["operationId"] == "import_model":
                file = model_file
            for keywords in prefilled(document, operation, file):
                answer = client.request(method, path.format(**values), params=query, **keywords)
                if not answer.is_success:
                    refused[f"{method} {path}"] = answer.text[:200]
    assert not refused, "\n".join(f"{route}: {cause}" for route, cause in refused.items())
