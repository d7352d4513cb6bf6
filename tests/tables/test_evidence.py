"""Orientation and roles that no heading gives away, in simulated tables."""

import numpy as np
import pytest

from tests.tables.support import noise, note, preview, read, refusal, spectra, with_features

RANDOM = np.random.default_rng(0)
AREAS = (RANDOM.lognormal(8, 1, (24, 1)) * RANDOM.lognormal(0, 0.4, (24, 6))).round(1)
RUNS = [f"{n + 3}_Oil{letter}" for n, letter in enumerate("ABCDEF")]
TIMES = np.sort(RANDOM.uniform(3, 20, 24)).round(3)
CURVES = spectra(9, 30)


def test_peaks_in_order_beside_like_columns():
    rows = [[n + 1, f"Unknown {n * 7}", TIMES[n], 4 + n % 3, *x] for n, x in enumerate(AREAS)]
    reading = preview([["", "What", "Apex", "Hits", *RUNS], *rows])
    assert reading.table.sample_names == RUNS
    assert reading.table.features.tolist() == AREAS.T.tolist()
    assert reading.summary().suggested_label is None
    question = note(reading, "transposed")
    assert [fix.options["orientation"] for fix in question.fixes] == ["rows", "columns"]
    assert "24 rows" in question.message and RUNS[-1] in question.message


def test_a_weak_blank_at_the_edge_stays_a_sample():
    rows = [[f"acid {n}", "GC", round(x[0] / 300, 2), *x] for n, x in enumerate(AREAS)]
    assert read([["Metabolite", "Mode", "water", *RUNS], *rows]).sample_names == ["water", *RUNS]


@pytest.mark.parametrize("total", [1, 100])
def test_columns_that_add_up_to_a_whole_are_samples(total):
    shares = (total * AREAS / AREAS.sum(axis=0)).round(6)
    rows = [[f"C{n}", ("alkane", "alkene")[n % 2], *x] for n, x in enumerate(shares)]
    reading = preview([["", "Class", *RUNS], *rows])
    assert reading.table.sample_names == RUNS
    assert reading.table.features.tolist() == shares.T.tolist()
    assert note(reading, "transposed").level == "warning"
    rows = [[run, "ab"[n % 2], *x] for n, (run, x) in enumerate(zip(RUNS, shares.T, strict=True))]
    assert read([["", "Class", *(f"C{n}" for n in range(24))], *rows]).sample_names == RUNS


def test_features_in_rows_may_share_a_few_names():
    tastes = ["sour", "bitter", "sweet", "salty", "umami", "rich", "sour", "sweet"]
    values = (np.geomspace(0.1, 90, 8)[:, None] * noise(8, 6)).round(3)
    rows = [[taste, *x] for taste, x in zip(tastes, values, strict=True)]
    assert read([["", *RUNS], *rows]).sample_names == RUNS


def test_run_numbers_and_weights_among_the_descriptions_are_no_replicates_or_features():
    peaks, order = [f"ester {n * 7}" for n in range(30)], np.arange(24) * 7 % 48 + 1
    rows = [
        [order[n], f"{n % 9 + 1}-Nov", *x[:2], "NS"[n % 2], "abc"[n % 3], *x[2:]]
        for n, x in enumerate(noise(24, 32))
    ]
    table = read([["Run no", "Date", "Fresh", "Dry", "Site", "Species", *peaks], *rows])
    assert (table.n_samples, table.feature_names) == (24, peaks)


def test_compounds_under_their_registry_numbers_are_features():
    rows = [[f"{n + 60}-17-5", f"ester {n}", *x] for n, x in enumerate(noise(24, 6))]
    assert read([["CAS", "Name", *RUNS], *rows]).sample_names == RUNS


def test_numbered_sensors_beside_a_counter_are_a_log():
    sensors = [f"Sensor {n + 1}" for n in range(8)]
    rows = [[n, *x] for n, x in enumerate(spectra(8, 200).T)]
    assert read([["", *sensors], *rows]).feature_names == sensors


def test_a_place_on_the_map_is_no_feature():
    table = read(with_features(well=RUNS, coord_x=AREAS[0], Northing=AREAS[1]))
    assert table.feature_names == ["Fe", "Cu", "Zn"]


def test_a_dilution_series_stays_in_rows():
    values = (TIMES[:, None] ** 2 * noise(24, 6)).round(2)
    assert read([["level", *RUNS], *np.c_[TIMES, values].tolist()]).n_rows == 24


def test_classes_above_the_files_of_a_peak_table():
    files = [f"run{n}.mzXML" for n in range(6)]
    top = [
        ["", "", "Order", *range(1, 7)],
        ["", "", "Group", *"aaabbb"],
        ["No", "RT", "Ion", *files],
    ]
    reading = preview([*top, *([3 * n + 2, TIMES[n], "+", *x] for n, x in enumerate(AREAS))])
    assert (reading.table.sample_names, reading.summary().suggested_label) == (files, "Group")
    assert reading.table.features.tolist() == AREAS.T.tolist()


def test_curves_headed_by_their_concentrations():
    levels = np.repeat([0, 2.5, 40], 3)
    reading = preview([["E", *levels], *([(n - 20) / 50, *x] for n, x in enumerate(CURVES.T))])
    assert reading.table.features.tolist() == CURVES.tolist()
    label = reading.table.annotations[reading.summary().suggested_label]
    assert label.numbers.tolist() == levels.tolist()


def test_one_chromatogram_is_a_sample_and_a_log_of_sensors_is_not():
    trace = [["", "time_min", "mV"], *([n, n / 8, y] for n, y in enumerate(CURVES[0]))]
    assert read(trace).features.tolist() == CURVES[:1].tolist()
    log = [["time", *"abc"], *([n / 8, *x] for n, x in enumerate(CURVES[:3].T))]
    assert read(log).feature_names == list("abc")


def test_pairs_with_different_axes_keep_the_range_that_they_share():
    first, second = np.arange(700, 400, -10), np.arange(652, 552, -4)
    rows = [[x, round((x - 600) ** 2 / 1e4, 4), "", ""] for x in first]
    for row, x in zip(rows, second, strict=False):
        row[2:] = x, abs(x - 600) / 100
    table = read([["a", "", "b", ""], ["nm", "Abs"] * 2, *rows])
    assert table.axis.positions.tolist() == list(range(650, 550, -10))
    np.testing.assert_allclose(table.features[1], abs(table.axis.positions - 600) / 100, atol=0.01)


@pytest.mark.parametrize(
    ("value", "spread"),
    [("{} Concentration", "{} Error 1s"), ("{}", "{} Fehler"), ("{}", "+/-"), ("{}", "SD_{}")],
)
def test_uncertainties_and_settings_are_neither_features_nor_the_label(value, spread):
    metals, values = ["Ca", "Fe", "Zn"], noise(8, 3) * 100
    header = ["Unit S/N", "Shot", *(n.format(metal) for metal in metals for n in (value, spread))]
    rows = [
        [804211, n + 9 * (n > 1), *(x for each in row for x in (each, round(each**0.5, 1)))]
        for n, row in enumerate(values)
    ]
    reading = preview([header, *rows])
    assert reading.table.feature_names == list(map(value.format, metals))
    assert reading.summary().suggested_label is None


def test_mostly_numeric_names():
    sherds = ["1", "2", "3 rim", "3 base", "4", "5", "6"]
    assert read(with_features(Sherd=sherds)).sample_names == sherds


@pytest.mark.parametrize("cell", ["ND<0.50", "n.d. (<0.5)", "BDL < 0.5"])
def test_not_detected_with_its_limit(cell):
    assert read(with_features(Pb=[1.5, cell, 2.5])).features[1, 0] == 0.25


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("gbk", "产地 咖啡因 茶多酚 云南 福建"),
        ("big5", "產地 咖啡因 茶多酚 南投 嘉義"),
        ("cp932", "産地 カフェイン 水分 静岡 鹿児島"),
        ("cp949", "원산지 카페인 수분 보성 제주"),
        ("cp1252", "kind µg/L °C a b"),
        ("utf-8", "‰ µg/L cm⁻¹ δ β"),
    ],
)
def test_scripts(encoding, text):
    *header, one, other = text.split()
    rows = [header, *([(one, other)[n % 2], *x] for n, x in enumerate(noise(200, 2)))]
    table = read("\n".join(",".join(map(str, row)) for row in rows).encode(encoding))
    assert table.column_names == header


def test_a_number_among_the_descriptions_and_a_countdown_are_no_features():
    metals = ["Cu", "Sn", "Pb", "Zn", "Au", "Ag", "As", "Sb"]
    rows = [
        [f"pot {n}", TIMES[-n], "ab"[n % 2], *x, 90.5 - 3 * n] for n, x in enumerate(noise(24, 8))
    ]
    assert read([["Name", "Dated", "Kiln", *metals, "Left"], *rows]).feature_names == metals


@pytest.mark.parametrize(("delimiter", "format_"), [(None, "cary_text"), (",", "text")])
def test_a_delimiter_keeps_a_vendors_export_a_plain_table(delimiter, format_):
    rows = [["a", "", ""], ["Wavelength (nm)", "Abs", ""]]
    rows += [[700 - n, y, ""] for n, y in enumerate(CURVES[0])]
    assert preview(rows, delimiter=delimiter).layouts[0].format == format_


SWEEP = np.r_[np.arange(-30, 30), np.arange(30, -30, -1)] / 100
CURRENTS = (np.sin(np.linspace(0, 6, 120)) * np.c_[[1, 1.5, 2]]).round(4)


def test_a_cyclic_voltammogram_is_one_sample():
    table = read([["Potential/V", "Current/A"], *np.c_[SWEEP, CURRENTS[0]].tolist()])
    assert table.features.tolist() == CURRENTS[:1].tolist()


def test_cyclic_scans_keep_both_ways_and_are_never_interpolated():
    def scans(last):
        pairs = np.c_[SWEEP, CURRENTS[0], SWEEP, CURRENTS[1], last, CURRENTS[2]]
        return [["a", "", "b", "", "c", ""], ["V", "µA"] * 3, *pairs.tolist()]

    table = read([*scans(SWEEP + 0.001), ["", "", "", "", -0.3, 1]])
    assert (table.sample_names, table.features.tolist()) == (["a", "b", "c"], CURRENTS.tolist())
    assert "sweep different ranges" in refusal(scans(2 * SWEEP))


def test_uncertainties_in_a_block_of_their_own():
    values, metals = noise(8, 4), ["Ag", "Al", "As", "Ba"]
    header = [*metals, *(f"{metal}_std" for metal in metals)]
    assert read([header, *np.c_[values, values / 20].tolist()]).feature_names == metals
    header = [f"MQ{n}_{what}" for n in (2, 3, 4, 5) for what in ("mean", "std")]
    assert read([header, *noise(8, 8).tolist()]).feature_names == header


def test_a_title_that_names_specimens_is_no_label():
    titles = [f"soil {n // 3}" for n in range(30)]
    reading = preview(with_features(sample=[f"s{n}" for n in range(30)], Title=titles))
    assert reading.summary().suggested_label is None


def test_many_specimens_of_one_site_stay_apart():
    rng, rows = np.random.default_rng(0), []
    for site in "north_lo", "north_mo", "south_sb", "south_tb":
        for n, soil in enumerate(rng.normal(rng.normal(0, 5, 8), 1, (20, 8))):
            rows += [[f"{site}_{n + 1:02}.{k}", site[:5], *rng.normal(soil, 0.1)] for k in range(3)]
    assert read([["sample", "class", *"ABCDEFGH"], *rows]).n_samples == 80


def test_xml_without_a_declaration_is_no_table():
    assert "not a table" in refusal("<a.b-list>\n <item>\n  <size>1 2 3</size>\n </item>")


def test_falling_spectra_before_their_axis():
    curves = (np.exp(-np.arange(30) / 12) * np.c_[[3, 4, 5]]).round(4)
    table = read([["a", "b", "c", "wl"], *np.c_[curves.T, 300 + np.arange(30)].tolist()])
    assert table.features.tolist() == curves.tolist()


OXIDES = ["SiO2", "TiO2", "Al2O3", "Fe2O3", "MnO", "CaO", "Rb (ppm)", "Zr (ppm)"]
CONTENTS = (noise(8, 5) * np.c_[[10, 0.2, 3, 2, 0.03, 1.5, 20, 40]]).round(3)


@pytest.mark.parametrize("corner", ["Sample", "Element", ""])
@pytest.mark.parametrize("samples", [RUNS[:5], ["Etna", "Hekla", "Fuji", "Teide", "Pico"]])
@pytest.mark.parametrize("step", [1, -1])
def test_elements_name_the_rows_from_either_side(corner, samples, step):
    rows = [[corner, *samples], *([name, *x] for name, x in zip(OXIDES, CONTENTS, strict=True))]
    reading = preview([row[::step] for row in rows])
    assert reading.table.sample_names == samples[::step]
    assert reading.table.feature_names == OXIDES
    assert reading.table.features.tolist() == CONTENTS.T[::step].tolist()
    assert len(note(reading, "transposed").fixes) == 2


def test_metals_with_like_responses_are_samples():
    metals = ["Cu", "Zn", "Fe", "Pb", "Cd", "Hg"]
    rows = [[name, *x] for name, x in zip(metals, noise(6, 6), strict=True)]
    reading = preview([["Sample", *RUNS], *rows])
    assert reading.table.sample_names == metals
    assert not note(reading, "maybe_transposed")


def test_two_doses_are_a_label_unless_another_number_has_more_levels():
    doses = [0, 2.5] * 4
    assert preview(with_features(Dose=doses)).summary().suggested_label == "Dose"
    both = with_features(Dose=doses, Age=[31.5, 40, 52, 28, 66, 47, 35, 59])
    assert preview(both).summary().suggested_label == "Age"


def test_leading_constants_a_counter_and_standard_errors_are_no_features():
    names = ["Size", "Alpha", "Li", "Se", "Total Se", "Depth", "Sr", "Li_se", "Sr 2SE"]
    rows = [[10, 0.6, *x[:3], n + 1, *x[3:]] for n, x in enumerate(noise(24, 6))]
    assert read([names, *rows]).feature_names == ["Li", "Se", "Total Se", "Sr"]


def test_a_shuffled_first_column_without_repeats_counts_the_rows():
    order = np.random.default_rng(0).permutation(60)[:40]
    assert read(with_features(Lfd=order)).feature_names == ["Fe", "Cu", "Zn"]


def test_settings_beside_the_columns_are_no_measurements():
    settings = [["rate", 160, "", "", ""], ["low", -1, "", "", ""]]
    values = noise(9, 3)
    reading = preview([["what", "set", *"abc"], *settings, *(["", "", *x] for x in values)])
    assert reading.table.features.tolist() == values.tolist()
    assert "rows 2, 3" in note(reading, "text_rows").message


def test_a_long_table_whose_samples_have_any_heading_asks():
    lines = [[rock, name, x] for rock in "ab" for name, x in zip(OXIDES, TIMES, strict=False)]
    table = [["standard", "element", "value"], *lines]
    pivot = note(preview(table), "maybe_long").fixes[0].options
    assert read(table, **pivot).feature_names == OXIDES


def test_a_commented_header_above_aligned_numbers():
    text = "# Energy(keV) Counts\n" + "\n".join(f"{n / 50} {y}" for n, y in enumerate(CURVES[0]))
    assert read(text).features.tolist() == CURVES[:1].tolist()


def test_each_isotope_may_have_its_own_clock():
    rows = [[n, n / 7, a, n / 7 + 0.02, b] for n, (a, b) in enumerate(noise(24, 2), 1)]
    table = read([["Number", "Time 55Mn", "55Mn", "Time 59Co", "59Co"], *rows], orientation="rows")
    assert table.feature_names == ["55Mn", "59Co"]


def test_a_sample_id_with_a_suffix_is_the_sample():
    assert read(with_features(Sample_ID_Gt=[*"aaabbbccc"])).sample_column == "Sample_ID_Gt"
