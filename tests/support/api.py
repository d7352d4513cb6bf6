"""Sample tables, and the usual calls to the API."""

import numpy as np

LDA = {"method": "lda", "label_column": "kind"}
FOREST = {
    "method": "random_forest",
    "label_column": "kind",
    "cv_folds": 5,
    "params": {"draw": "rows"},
}
ENDLESS = {**FOREST, "n_permutations": 999}
"""Takes many minutes, in many parts."""


def sensor_csv(n_samples=12, n_replicates=3, n_features=6, seed=0):
    """A simulated sensor array: `sample_name`, a class column `kind`, and the features."""
    random = np.random.default_rng(seed)
    centres = random.normal(size=(3, n_features))
    dyes = [f"dye_{chr(97 + j % 26)}{j // 26 or ''}" for j in range(n_features)]
    lines = [",".join(["sample_name", "kind", *dyes])]
    for sample in range(n_samples):
        centre = centres[sample % 3] + random.normal(scale=0.7, size=n_features)
        for row in random.normal(centre, 0.3, size=(n_replicates, n_features)):
            values = (f"{value:.5f}" for value in row)
            lines.append(",".join([f"S{sample:03}", "ABC"[sample % 3], *values]))
    return "\n".join(lines).encode()


def upload(client, content=None, filename="sensors.csv", **form):
    """The new experiment."""
    file = filename, sensor_csv() if content is None else content
    response = client.post("/api/experiments", files={"file": file}, data=form)
    assert response.status_code == 201, response.text
    return response.json()


def submit(client, experiment, request=LDA):
    """The id of the queued analysis."""
    response = client.post(f"/api/experiments/{experiment['id']}/analyses", json=request)
    assert response.status_code == 202, response.text
    return response.json()["id"]


def fetch(client, analysis_id, wait=0):
    response = client.get(f"/api/analyses/{analysis_id}", params={"wait": wait})
    assert response.status_code == 200, response.text
    return response.json()


def finished(client, analysis_id):
    """The completed analysis, with its `result`."""
    analysis = fetch(client, analysis_id, wait=120)
    assert analysis["status"] == "completed", (analysis["status"], analysis["error"])
    return analysis


def analyse(client, experiment, request=LDA):
    return finished(client, submit(client, experiment, request))


def predict(client, analysis_id, content, filename="new.csv", **form):
    """The prediction for a file of new samples, once it has ended."""
    address = f"/api/analyses/{analysis_id}/predictions"
    response = client.post(address, files={"file": (filename, content)}, data=form)
    assert response.status_code == 202, response.text
    return client.get(f"/api/predictions/{response.json()['id']}", params={"wait": 120}).json()


def compare(client, experiment, wait=120, **fields):
    """The comparison, by default once it has ended."""
    request = {"label_column": "kind", "cv_folds": 3, **fields}
    response = client.post(f"/api/experiments/{experiment['id']}/comparisons", json=request)
    assert response.status_code == 202, response.text
    return client.get(f"/api/comparisons/{response.json()['id']}", params={"wait": wait}).json()


def release(client, analysis_id, **body):
    response = client.post(f"/api/analyses/{analysis_id}/models", json=body)
    assert response.status_code == 201, response.text
    return response.json()


def predict_with(client, model_id, content, filename="new.csv", **form):
    """The prediction of a released model, once it has ended."""
    address = f"/api/models/{model_id}/predictions?wait=120"
    response = client.post(address, files={"file": (filename, content)}, data=form)
    assert response.status_code == 202, response.text
    return response.json()
