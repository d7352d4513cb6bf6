"""A model's file: what it holds, that it predicts the same anywhere, and what is refused."""

import io
import json
import random
import struct
import subprocess
import sys
import zlib

import numpy as np
import pandas as pd
import pytest

import aliquot
from aliquot.chemometrics.model.stored import digest_names
from aliquot.portable import file as model_files
from aliquot.tables import limits

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def spectra(folder, seed, name):
    """Simulated: one band that follows the fat, in triplicate."""
    rng, axis = np.random.default_rng(seed), np.arange(1000, 1200, 4.0)
    fat = np.repeat(rng.uniform(1, 9, 12), 3)
    values = 0.2 + np.outer(fat, np.exp(-(((axis - 1100) / 30) ** 2))) / 10
    frame = pd.DataFrame(values + rng.normal(0, 0.003, values.shape), columns=axis.astype(int))
    frame.insert(0, "fat", fat)
    frame.insert(0, "sample", [f"{name}{n // 3}_{'abc'[n % 3]}" for n in range(36)])
    frame.to_csv(folder / f"{name}.csv", index=False)
    return folder / f"{name}.csv"


def peaks(folder, seed, name):
    rng = np.random.default_rng(seed)
    values = np.exp(rng.normal(5, 0.2, (24, 8)) + np.outer(np.arange(24) % 2, np.arange(8) / 8))
    values[rng.random(values.shape) < 0.03] = np.nan
    frame = pd.DataFrame(values, columns=[f"M{100 + 7 * n}T{n}" for n in range(8)])
    frame.insert(0, "group", ["ill", "well"] * 12)
    frame.insert(0, "sample", [f"{name}{n}" for n in range(24)])
    frame.to_csv(folder / f"{name}.csv", index=False)
    return folder / f"{name}.csv"


def grid(corner, cells):
    return pd.DataFrame(cells, list("ABCDEFGH"), range(1, 13)).to_csv(index_label=corner)


def plate(folder, seed, name):
    """A sensor in each row, blanks in the first column, and a sample in each of the others."""
    rng, kinds = np.random.default_rng(seed), np.arange(12) % 2
    values = 100 + np.outer(np.arange(8), kinds) * 5 + rng.normal(0, 1, (8, 12))
    values[:, 0] = 100
    variables = {
        "sensor": [[f"dye {row}"] * 12 for row in range(8)],
        "role": [["blank"] + ["sample"] * 11] * 8,
        "sample": [["", *(f"secret{n}" for n in range(11))]] * 8,
        "kind": [["", *("xy"[kind] for kind in kinds[1:])]] * 8,
    }
    (folder / "map.csv").write_text("\n".join(grid(*each) for each in variables.items()))
    (folder / f"{name}.csv").write_text(grid("", values))
    return folder / f"{name}.csv"


STUDIES = {
    spectra: {"method": "pls", "label_column": "fat", "preprocessing": [{"step": "savgol"}]},
    peaks: {"method": "lda", "label_column": "group", "preprocessing": [{"step": "log"}]},
    plate: {"method": "lda", "label_column": "kind"},
}


def study(folder, write, **request):
    """The result, its file, and a file of new samples."""
    path = write(folder, 0, "secret")
    plates = {"plate_map": folder / "map.csv", "plate": {"signal": "ratio"}}
    table = aliquot.read_table(path, **(plates if write is plate else {}))
    result = aliquot.analyse(table, **(STUDIES[write] | request))
    result.save_model(folder / "model.aliquot")
    return result, folder / "model.aliquot", write(folder, 1, "new")


@pytest.mark.parametrize("write", STUDIES)
def test_the_file_predicts_as_the_result_does_and_holds_no_training_sample(tmp_path, write):
    result, path, new = study(tmp_path, write)
    model, content = aliquot.load_model(path), path.read_bytes()
    predictions = model.predict(new)

    assert predictions.fields == result.predict(new).fields
    assert len(predictions.samples) == result.n_samples and model.card.beats_chance
    assert np.mean([each.in_domain for each in predictions.samples]) > 0.6
    assert model.training_rows is None and b"secret" not in content
    assert digest_names(result.table.sample_names[:1]).tobytes() not in content
    assert not any(row.tobytes() in content for row in result.table.features)
    own = [each.extrapolated or each for each in model.predict(result.table).rows]
    fitted = [each.predicted for each in result.training_predictions]
    assert [each.predicted for each in own] == pytest.approx(fitted)


def test_the_command_gives_the_same_numbers_in_a_fresh_process(tmp_path):
    result, path, new = study(tmp_path, spectra)
    command = [sys.executable, "-m", "aliquot", "predict", path, new]
    printed = subprocess.run(command, capture_output=True, check=True).stdout
    found = pd.read_csv(io.BytesIO(printed))
    expected = result.predict(pd.read_csv(new)).frame()
    np.testing.assert_allclose(found["predicted"], expected["predicted"], 1e-12)


def test_saving_says_when_the_file_holds_training_rows(tmp_path):
    with pytest.warns(UserWarning, match="holds training rows"):
        _, path, _ = study(tmp_path, peaks, method="knn")
    assert aliquot.load_model(path).training_rows


@pytest.mark.parametrize("method", ["lda", "qda"])
def test_saving_says_when_a_class_is_too_small_to_hide_its_samples(tmp_path, method):
    frame = pd.read_csv(peaks(tmp_path, 0, "secret"))
    frame.loc[:1, "group"] = "rare"
    result = aliquot.analyse(aliquot.Table.from_frame(frame), method=method, label_column="group")
    with pytest.warns(UserWarning, match="a class of only one or two"):
        result.save_model(tmp_path / "model")


def test_a_curve_reads_back_as_its_analysis_does(tmp_path):
    curve = {"method": "calibration_curve", "features": ["1100"], "preprocessing": []}
    result, path, new = study(tmp_path, spectra, **curve)
    expected = result.read_back(aliquot.read_table(new))
    found = aliquot.load_model(path).predict(new).frame()
    np.testing.assert_array_equal(found["predicted"], expected["concentration"])
    np.testing.assert_array_equal(found["low_95"], expected["low"])
    assert b"secret" not in path.read_bytes()


def sealed(content, fields, heap):
    """With a checksum that fits."""
    text = json.dumps(fields).encode()
    text += b" " * (-len(text) % 16)
    return content[:24] + struct.pack("<II", zlib.crc32(text + heap), len(text)) + text + heap


def places(node):
    keys = node if isinstance(node, dict) else range(min(len(node), 2))
    for key in keys:
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


@pytest.mark.parametrize(
    ("method", "array", "value", "words"),
    [
        ("random_forest", "children", 0, "trees are broken"),
        ("random_forest", "starts", -(2**31), "trees are broken"),
        ("simca", "n_classes", 10**9, "lacks classes"),
    ],
)
def test_a_file_cannot_make_loading_endless_or_huge(tmp_path, method, array, value, words):
    content = study(tmp_path, peaks, method=method, cv_folds=2)[1].read_bytes()
    end = 32 + struct.unpack_from("<I", content, 28)[0]
    fields, heap = json.loads(content[32:end]), bytearray(content[end:])
    place = fields["model"]["predictor"]["saved"][array]
    np.frombuffer(heap, place["dtype"], 1, place["offset"])[:] = value
    with pytest.raises(aliquot.InputError, match=words):
        model_files.load_file(sealed(content, fields, bytes(heap)))


def test_newer_damaged_and_oversized_files_are_refused(tmp_path, monkeypatch):
    content = study(tmp_path, peaks)[1].read_bytes()
    monkeypatch.setattr(limits, "MAX_BYTES", len(content))
    cases = {
        "Upgrade Aliquot": content[:20] + b"\x63" + content[21:],
        "damaged": content[:-1],
        "not a model": zlib.compress(bytes(10**6)),
        "the limit is": content + b" ",
    }
    for message, spoiled in cases.items():
        with pytest.raises(aliquot.InputError, match=message):
            model_files.load_file(spoiled)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("write", STUDIES)
def test_a_sealed_file_with_wrong_contents_is_refused_or_predicts(tmp_path, write, n_cases=120):
    _, path, new = study(tmp_path, write)
    content, rng, n_refused = path.read_bytes(), random.Random(0), 0
    end = 32 + struct.unpack_from("<I", content, 28)[0]
    odd = [None, 0, 1, -1, 16, 10**9, 1e308, "", "<i8", "|b1", "knn", [], [0], [1, 1], {}, True]
    for _ in range(n_cases):
        fields, heap = json.loads(content[32:end]), bytearray(content[end:])
        if rng.random() < 0.25:
            start = 8 * rng.randrange(len(heap) // 8)
            heap[start : start + 8] = struct.pack("<d", rng.choice([np.nan, np.inf, 0, -1e300]))
        else:
            everywhere = list(places(fields))
            (node, key), (other, its_key) = rng.choices(everywhere, k=2)
            node[key] = json.loads(json.dumps(rng.choice([*odd, *[other[its_key]] * 4])))
        path.write_bytes(sealed(content, fields, bytes(heap)))
        try:
            aliquot.load_model(path).predict(new).to_csv()
        except aliquot.InputError:
            n_refused += 1
    assert n_cases / 3 < n_refused < n_cases
