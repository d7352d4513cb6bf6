"""Known results on real files, from the upload's defaults to the worker's answer."""

from pytest import approx

from tests.support.api import analyse, upload


def uploaded(client, path):
    return upload(client, path.read_bytes(), path.name)


def test_tea_array(client, reference_data):
    tea = uploaded(client, reference_data / "tea-array" / "tea_array.derived.csv")

    def result(**fields):
        return analyse(client, tea, {"method": "lda", "label_column": "tea_type"} | fields)[
            "result"
        ]

    def correct(**fields):
        return result(**fields)["cv"]["pooled"]["n_correct"]

    default = result()
    cv = default["cv"]
    assert (cv["method"], cv["n_folds"], default["training"]["n_correct"]) == ("group", 30, 164)
    assert cv["pooled"]["confusion_matrix"] == [[48, 0, 12], [0, 60, 0], [15, 0, 45]]
    spread = cv["fold_mean"]["accuracy"], cv["fold_std"]["accuracy"]
    assert spread == approx((0.85, 0.2079), abs=5e-5)
    schemes = ("group", "stratified", "kfold")
    assert [correct(cv_method=each, cv_folds=5) for each in schemes] == [154, 159, 161]
    assert correct(average_replicates=True) == 27
    assert correct(label_column="sample_name") == 31
    assert correct(feature_selection={"k": 5}) == 140
    assert correct(feature_selection={"k": 5, "scope": "all_rows"}) == 139
    assert correct(group_column="brand") == 155
    variance = result(method="pca")["explained_variance"]
    assert variance[:3] == approx([0.853485, 0.036445, 0.031299], abs=5e-7)


def test_gasoline_spectra(client, reference_data):
    gasoline = uploaded(client, reference_data / "gasoline-nir" / "gasoline.csv")
    request = {"method": "pls", "label_column": "octane", "params": {"n_components": 3}}
    request |= {"rows": list(range(50)), "cv_method": "leave_one_out"}

    pooled = analyse(client, gasoline, request)["result"]["cv"]["pooled"]
    assert (pooled["rmse"], pooled["q2"]) == approx((0.25241, 0.97221), abs=5e-6)


def test_olive_oils_in_columns(client, reference_data):
    oils = uploaded(client, reference_data / "olive-ftir" / "FTIR_Spectra_olive_oils.csv")
    request = {"method": "lda", "label_column": "Wavenumbers", "scaling": "autoscale"}

    cv = analyse(client, oils, request | {"params": {"shrinkage": 0}})["result"]["cv"]
    assert (cv["n_folds"], cv["pooled"]["n_correct"]) == (60, 110)
