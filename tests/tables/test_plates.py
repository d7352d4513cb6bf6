"""Plates: grids and exports, maps, the formula and kinetics, filled with simulated numbers."""

import json

import numpy as np
import pandas as pd
import pytest

import aliquot
from aliquot.errors import InputError
from aliquot.experiments.drafts import Draft
from aliquot.tables.formats.plate import SHAPES
from aliquot.tables.formats.source import Source
from aliquot.tables.options import ImportOptions
from aliquot.tables.output.codec import dump_table, load_table
from aliquot.tables.output.map_grids import as_grids
from aliquot.tables.plate_schemas import PlateMap, row_letters, well_name
from aliquot.tables.plates.finding import read_map
from tests.tables.support import as_bytes, noise, note, preview, read, refusal, xlsx


def grid(values, corner="", title=None):
    head = [[title]] if title else []
    rows = ([row_letters(n), *row] for n, row in enumerate(values))
    return [*head, [corner, *range(1, len(values[0]) + 1)], *rows, []]


def read_files(files, **options):
    sources = [Source(name, as_bytes(content)) for name, content in files.items()]
    return Draft.of_upload(sources, ImportOptions(**options)).reading


def map_of(**variables):
    rows = [line for name, values in variables.items() for line in grid(values, name)]
    return read_map(Source("map.csv", as_bytes(rows)))


SENSORS = [[name] * 6 for name in ("none", "x", "y", "z")]
ROLES = [["sample"] * 3 + ["blank"] * 3] * 4
MAP = map_of(sensor=SENSORS, role=ROLES)
VALUES = (noise(4, 6) + np.array([0, 20, 40, 60])[:, None]).round(4)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_typed_grid_gives_a_row_per_well(shape):
    values = noise(*shape)
    table = read(grid(values))
    assert table.sample_names == [well_name(*place) for place in np.ndindex(shape)]
    np.testing.assert_array_equal(table.features[:, 0], values.ravel())
    assert read(grid(values), orientation="rows").features.shape == shape


@pytest.mark.parametrize(
    "rows",
    [
        grid(VALUES, "Sample"),
        grid(noise(5, 6)),
        [[*row, label] for row, label in zip(grid(VALUES), ["kind", *"ppqq"], strict=False)],
        [*grid(noise(2, 3))[:-1], ["A", 4.5, 2.5, 3.5], ["B", 1.5, 2.5, 7.5]],
        [["Well", "kind", "Fe"], ["A1", "p", 1.5], ["A2", "q", 2.5], ["A3", "q", 2.7]],
        [["id", "A1", "A2", "B1", "B2"], *([f"s{n}", *row] for n, row in enumerate(noise(5, 4)))],
        [[*"pqrstuvw"], *noise(30, 8).tolist(), [], *grid(noise(2, 3))],
    ],
)
def test_an_ordinary_table_is_no_plate(rows):
    assert preview(rows).table.plates is None


def test_grids_are_reads_plates_or_times_by_their_titles():
    first, second = noise(8, 12), noise(8, 12, seed=1)
    both = np.c_[first.ravel(), second.ravel()]
    calculated = grid(first - 1, title="Blank corrected")
    rows = [*grid(first, title="450 nm"), *grid(second, title="620 nm"), *calculated]
    reads = preview(rows)
    assert reads.table.feature_names == ["450 nm", "620 nm"]
    np.testing.assert_array_equal(reads.table.features, both)
    assert len(read(rows, **note(reads, "calculated_reads").fixes[0].options).feature_names) == 3

    for content in (
        [*grid(first, title="Plate 1"), *grid(second, title="Plate 2")],
        xlsx(**{"Plate 1": grid(first.tolist()), "Plate 2": grid(second.tolist())}),
    ):
        plates = read(content)
        assert plates.sample_names[::96] == ["Plate 1 A1", "Plate 2 A1"]
        np.testing.assert_array_equal(plates.features[:, 0], both.T.ravel())

    times = read([*grid(second, title="2 min"), *grid(first, title="0 min")])
    assert times.feature_names == ["0 s", "120 s"]
    np.testing.assert_array_equal(times.features, both)


GEN5 = [
    "Software Version\t3.12.08",
    "Plate Number\tPlate 1",
    "Date\t4/21/2024",
    "Time\t5:27:15 PM",
    "Reader Type:\tSynergy H1",
    "",
    "Procedure Details",
    "",
    "Plate Type\t6 WELL PLATE",
    "Read\tAbsorbance Endpoint",
    "\tFull Plate",
    "\tWavelengths:  450",
    "",
    "Layout",
    "\t1\t2\t3",
    "A\tBLK\tSPL1\tSPL1\tWell ID",
    "B\tSPL2\tSPL3\tSPL4\tWell ID",
    "",
    "Results",
    "\t1\t2\t3",
    "A\t0.100\t0.500\t0.700\t450",
    "\t0.000\t0.400\t0.600\tBlank 450",
    "B\t0.900\tOVRFLW\tMISSED\t450",
    "\t0.800\tOVRFLW\tMISSED\tBlank 450",
]


def test_an_export_gives_its_raw_reads_its_map_and_its_date():
    content = "\r\n".join(GEN5).encode()
    reading = preview(content, plate={"signal": "difference"})
    table = reading.table
    assert table.sample_names == ["SPL1", "SPL1", "SPL2", "SPL3", "SPL4"]
    np.testing.assert_allclose(table.features.T, [[0.4, 0.6, 0.8, np.nan, np.nan]])
    assert table.annotations["Date"].text[0] == "2024-04-21"
    assert note(reading, "overflow").message.startswith("1 well overflowed")
    assert "B3" in note(reading, "unread_wells").message
    assert read(content).n_rows == 6
    assert read_map(Source("export.txt", content)).variables["role"] == {"A1": "blank"}


@pytest.mark.parametrize("combine", ["none", "mean", "median"])
@pytest.mark.parametrize(
    ("signal", "formula"),
    [
        ("raw", lambda i, i0: i),
        ("difference", lambda i, i0: i - i0),
        ("ratio", lambda i, i0: i / i0),
        ("relative", lambda i, i0: i / i0 - 1),
        ("absorbance", lambda i, i0: np.log10(i0 / i)),
    ],
)
def test_each_term_is_combined_before_the_formula(signal, formula, combine):
    centre = np.mean if combine == "mean" else np.median
    samples, blanks = centre(VALUES[:, :3], axis=1), centre(VALUES[:, 3:], axis=1)
    each = VALUES[1:, :3].T if combine == "none" else samples[None, 1:]
    plate = {"map": MAP, "background": "none", "signal": signal, "combine": combine}
    table = read(grid(VALUES), filename="tea.csv", plate=plate)

    np.testing.assert_allclose(table.features, formula(each - samples[0], blanks[1:] - blanks[0]))
    assert (table.feature_names, set(table.sample_names)) == (["x", "y", "z"], {"tea"})
    assert table.plates.worked.value == table.features[0, 0]
    assert f"{samples[0]:.6g}" in table.plates.worked.text


def test_a_map_is_the_same_from_grids_a_list_the_files_or_its_own_download():
    odd = PlateMap(rows=2, columns=3, variables={"sample": {"a01": "=1+1", "B3": "é, 2"}})
    for each in (MAP, odd):
        assert read_map(Source("map.csv", as_grids(each).encode())) == each
    places = list(np.ndindex(4, 6))
    listed = [
        ["Well", "Sensor", "Role"],
        *([f"{'ABCD'[r]}{c + 1:02}", SENSORS[r][c], ROLES[r][c].title()] for r, c in places),
    ]
    assert read_map(Source("list.csv", as_bytes(listed))) == MAP
    expected = read(grid(VALUES), filename="tea.csv", plate={"map": MAP}).data_hash
    for files in (
        {"a map.csv": as_grids(MAP), "tea.csv": grid(VALUES)},
        {"a map.csv": listed, "tea.csv": grid(VALUES)},
        {"tea.csv": grid(VALUES), "z.csv": listed},
        {"tea.csv": [*grid(VALUES), *grid(SENSORS, "sensor"), *grid(ROLES, "role")]},
    ):
        assert read_files(files).table.data_hash == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (grid([["control"] * 3] * 2, "role"), "not sample, blank or empty"),
        ("well,sensor\nA1,x\nA01,y", "lists A1 twice"),
        ("well,sensor\nA1,x\nlid,y", "names no well"),
        ("a,b\n1,2", "holds no plate map"),
    ],
)
def test_a_bad_map_is_refused_with_its_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read_map(Source("map.csv", as_bytes(content)))


def test_a_map_is_not_silently_dropped_beside_a_table():
    assert "holds no plate" in refusal([["Fe", "Cu"], [1.5, 2.5], [3.5, 4.5]], plate={"map": MAP})


def test_labels_part_the_wells_and_a_property_of_sensors_does_not():
    plate_map = map_of(
        sensor=SENSORS,
        acid=[["lemon"] * 3 + ["lime"] * 3] * 4,
        family=[[name] * 6 for name in "ppqq"],
    )
    table = read(grid(VALUES), plate={"map": plate_map, "combine": "mean"})
    assert table.annotations["acid"].text == ["lemon", "lime"]
    assert (table.n_samples, "family" in table.annotations) == (2, False)
    np.testing.assert_allclose(table.features, VALUES.reshape(4, 2, 3).mean(axis=2).T)


def test_a_chosen_plate_has_its_own_map_and_names_give_labels():
    values = {
        f"{k}_run_{n}": noise(4, 6, seed=n + len(k)) for k in ("tea", "coffee") for n in (1, 9)
    }
    turned = map_of(sensor=SENSORS[::-1], role=ROLES)
    plate = {"map": MAP, "maps": [{"plates": ["tea_run_9"], "map": turned}], "combine": "mean"}
    table = read_files({f"{n}.csv": grid(x) for n, x in values.items()}, plate=plate).table
    np.testing.assert_allclose(table.features[0], values["tea_run_1"][:, :3].mean(axis=1))
    np.testing.assert_allclose(table.features[1], values["tea_run_9"][::-1, :3].mean(axis=1))
    assert [each.map for each in table.plates.plates] == [0, 1, 0, 0]
    assert table.annotations["Name part 1"].text == ["tea", "tea", "coffee", "coffee"]
    assert table.annotations["run"].text == ["1", "9"] * 2
    assert table.annotations["Plate"].text == table.sample_names == list(values)


def test_wells_left_out_copies_and_blanks_near_zero_are_told():
    values = VALUES.copy()
    values[3, 3:] = values[0, 3:] + 0.01
    left_out = [{"plate": "one", "well": "b01", "reason": "bubble"}]
    plate = {"map": MAP, "background": "none", "signal": "ratio", "left_out": left_out}
    reading = read_files({"one.csv": grid(values), "two.csv": grid(values)}, plate=plate)
    assert np.argwhere(np.isnan(reading.table.features)).tolist() == [[0, 0]]
    assert "1 well was left out: B1 of one (bubble)." in reading.table.plates.method
    assert '"one", "two"' in note(reading, "same_plates").message
    assert ': "z" on 2 of 2 plates.' in note(reading, "blank_near_zero").message
    reading = read_files({"one.csv": grid(values)}, plate=plate, roles={"z": "metadata"})
    assert note(reading, "blank_near_zero") is None


@pytest.mark.parametrize(
    ("plate", "cause"),
    [
        ({"signal": "ratio"}, "needs blanks"),
        ({"map": MAP, "background": "water"}, '"water"'),
        ({"map": MAP, "signal": "ratio", "reference": "time_zero"}, "read only once"),
        ({"map": map_of(sensor=[["x"] * 12] * 8)}, "is for 8 x 12 wells"),
    ],
)
def test_a_formula_that_cannot_be_applied_is_an_error_beside_the_plates(plate, cause):
    assert cause in refusal(grid(VALUES), plate=plate)
    [shown] = preview(grid(VALUES), plate=plate).table.plates.plates
    assert shown.readings[0].values == VALUES.ravel().tolist()


TIMES = np.arange(0, 100, 10.0)
CURVES = np.c_[1 + TIMES**2 / 100, 200 - TIMES, np.full(10, 3.0)]


def kinetic(times=TIMES):
    return [["Time [s]", "A1", "A2", "A3"], *np.c_[times, CURVES[: len(times)]].tolist()]


@pytest.mark.parametrize(
    ("kinetics", "expected"),
    [
        ({"times": [20, 25]}, np.c_[CURVES[2], CURVES[2:4].mean(axis=0)]),
        ({"take": "end"}, CURVES[-1:].T),
        ({"take": "initial_slope", "window": 4}, np.polyfit(TIMES[:4], CURVES[:4], 1)[:1].T),
        ({"take": "max_slope"}, np.polyfit(TIMES[-5:], CURVES[-5:], 1)[:1].T),
        ({"take": "area"}, 10 * (CURVES.sum(axis=0) - CURVES[[0, -1]].mean(axis=0))[:, None]),
    ],
)
def test_kinetics(kinetics, expected):
    table = read(kinetic(), plate={"kinetics": kinetics})
    np.testing.assert_allclose(table.features, expected, atol=1e-12)


def test_runs_share_their_times_and_can_be_set_against_time_zero():
    files = {"long.csv": kinetic(), "short.csv": kinetic(TIMES[:6] + 0.2)}
    reading = read_files(files, plate={"signal": "ratio"})
    np.testing.assert_allclose(reading.table.features, np.tile(CURVES[1:6] / CURVES[0], 2).T)
    assert '"short"' in note(reading, "shared_times").message
    assert "no reading at 500" in refusal(kinetic(), plate={"kinetics": {"times": [500]}})


def test_before_and_after_are_one_plate():
    files = {"tea_after.csv": grid(VALUES * 3), "tea_before.csv": grid(VALUES)}
    plate = {"map": map_of(sensor=SENSORS), "signal": "difference"}
    table = read_files(files, plate=plate).table
    assert (table.feature_names, set(table.sample_names)) == (["none", "x", "y", "z"], {"tea"})
    np.testing.assert_allclose(table.features, 2 * VALUES.T)
    brews = read_files({"tea_2h.csv": grid(VALUES * 3), "tea_4h.csv": grid(VALUES)})
    assert len(brews.table.plates.plates) == 2


def test_a_sensor_keeps_its_identity():
    rows = [*grid(VALUES, title="dim"), *grid(VALUES * 2, title="bright")]
    table = load_table(dump_table(read(rows, plate={"map": MAP, "background": "none"})))
    assert table.feature_names[:2] == ["x_dim", "x_bright"]
    assert (table.sensors, table.plates.plates[0].samples["B2"]) == (list("xxyyzz"), "table")
    for names, sensors in (
        ("d1_R d1_G d2_R d2_G pH", "d1 d1 d2 d2 pH"),
        ("R1 G1 B1 R2 G2 B2", "1 1 1 2 2 2"),
        ("p_450nm p_600nm q_450nm q_600nm", "p p q q"),
        ("dye_1 dye_2 dye_3 Fe", "dye_1 dye_2 dye_3 Fe"),
    ):
        plain = read([names.split(), *noise(5, len(names.split())).tolist()])
        assert plain.sensors == sensors.split()


def test_a_joined_grid_labels_the_wells():
    kinds = grid([list("ppqqrr")] * 4, title="kind")
    assert read(grid(VALUES), join=kinds).annotations["kind"].text == list("ppqqrr") * 4


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_published_fatty_acid_plates(reference_data):
    folder = reference_data / "plates"
    table = aliquot.read_table(
        sorted(folder.glob("plates-fatty-acids/*.xlsx")),
        plate_map=folder / "plate-map.csv",
        plate={"reads": [0], "background": "No Pep", "signal": "ratio", "combine": "median"},
    )
    expected = pd.read_csv(folder / "plates-fatty-acids/expected.csv", index_col=0)
    expected = expected.loc[table.sample_names]
    assert (table.n_samples, table.feature_names) == (50, list(expected.columns[3:]))
    np.testing.assert_allclose(table.features, expected.iloc[:, 3:], rtol=1e-7)
    for own, published in ("Name part 1", "analyte"), ("repeat", "repeat"), ("Date", "date"):
        assert table.annotations[own].text == expected[published].astype(str).tolist()
    assert {p.name for p in table.plates.plates if p.same_as} == {"D_repeat_9", "O_repeat_9"}


def test_the_twelve_exports(reference_data):
    folder = reference_data / "plates/plate-readers"
    for case in json.loads((folder / "expected.json").read_text()):
        table = read((folder / case["file"]).read_bytes(), filename=case["file"])
        assert table.features.shape == (case["plates"] * case["wells"], case["reads"]), case
        wells = np.array(table.annotations["Well"].text)
        # The checks are of the first and the last plate, read or time.
        for check, end in zip(case["checks"], (0, -1), strict=True):
            found = table.features[wells == check["well"]][end, end]
            assert found == pytest.approx(check["value"], rel=1e-12), case
