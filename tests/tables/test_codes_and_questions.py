"""Codes, statistics and traces that pass for measurements, and the questions about them."""

import numpy as np

from tests.tables.support import noise, note, preview, read, spectra, with_features, xlsx


def test_whole_numbers_that_recur_equally_often_are_the_design():
    judges = np.repeat([1331, 1400, 1404, 1417], 6)
    assert read(with_features(NJ=judges)).feature_names == ["Fe", "Cu", "Zn"]
    traces = np.random.default_rng(0).permutation(np.repeat([31, 32, 33, 35], [12, 6, 4, 2]))
    assert read(with_features(Ag=traces)).feature_names[0] == "Ag"


def test_standards_of_different_concentrations_are_no_replicates():
    levels = [0.002, 0.02, 0.1, 0.5, 1, 5, 10]
    names = [f"{level} ppb standard" for level in levels]
    names += [f"{site} {side}" for site in "ABCDEFGHIJ" for side in ("left", "right", "top")]
    sizes = np.r_[100 + np.arange(7), np.repeat(np.arange(10) * 5, 3)]
    values = sizes[:, None] + noise(37, 6) % 1
    rows = [[name, *x] for name, x in zip(names, values, strict=True)]
    samples = read([["Sample", "Fe", "Cu", "Zn", "Pb", "Ni", "Cd"], *rows]).sample_names
    assert (len(set(samples[:7])), len(set(samples[7:]))) == (7, 10)


def test_a_sensor_that_settles_is_no_clock():
    settling = (9 - 8 * np.exp(-np.arange(30) / 6)).round(4)
    assert read(with_features(MQ=settling)).feature_names[0] == "MQ"


def test_a_mean_and_its_spread_close_a_table_under_any_name():
    rows, values = with_features(Ident=[f"core {n * n}" for n in range(9)]), noise(9, 3)
    rows += [["Moyenne", *values.mean(0).round(2)], ["Écart", *values.std(0, ddof=1).round(2)]]
    assert read(rows).features.tolist() == values.tolist()


def test_standards_that_end_on_their_mean_and_spread_are_kept():
    for amounts in (0, 5, 10, 5, 5), (1, 2, 3, 2, 1):
        rows = [[f"run {n * n}", 1.1 * x, 2.3 * x, 0.7 * x] for n, x in enumerate(amounts)]
        assert read([["Name", "Fe", "Cu", "Zn"], *rows]).n_rows == 5


def test_a_sample_called_max_survives_a_missing_value():
    rows = with_features(Name=[f"dog {n * n}" for n in range(15)])
    rows[5][:2] = "Max", ""
    assert read(rows).n_rows == 15


def test_a_failed_measurement_with_a_remark_is_no_header():
    rows = with_features(Sample=[f"core {n * n}" for n in range(20)], Remark=[""] * 20)
    rows[4][1:] = "cracked", "OVER", "OVER", "OVER"
    table = read(rows, stray_text="missing")
    assert (table.n_rows, table.feature_names) == (20, ["Fe", "Cu", "Zn"])


def test_names_that_are_too_many_for_classes_are_the_samples():
    cores = [f"{n * n} cm deep" for n in (1, 1, 1, 2, 2, 2, 3, 3, 3, *range(4, 12))]
    assert read(with_features(Ident=cores)).n_samples == 11


def named(names, classes, values):
    rows = ([name, kind, *x] for name, kind, x in zip(names, classes, values, strict=True))
    return preview([["Sample", "Type", *"ABCDEFGH"], *rows])


def test_a_series_that_holds_most_rows_is_not_one_sample_unasked():
    sizes = [12, 70, 24]
    names = [f"{stem}-{n:02}" for stem, size in zip("CPJ", sizes, strict=True) for n in range(size)]
    values = noise(106, 8) + 5 * noise(3, 8, seed=1).repeat(sizes, axis=0)
    reading = named(names, ["standard"] * 12 + ["soil"] * 94, values)
    assert (reading.table.n_samples, note(reading, "replicates_possible").level) == (106, "warning")


def test_one_group_among_single_rows_is_asked_about_by_its_names():
    names = [f"{stem}_1{letter}" for stem in ("Cola", "D_Cola") for letter in "abcdefgh"]
    names += [name.replace("1", "2") for name in names]
    reading = named(names, np.repeat(list("wxyz"), 8), noise(32, 8))
    assert reading.table.n_samples == 32
    assert '"D_Cola_1a", "D_Cola_1b"' in note(reading, "replicates_possible").message


def test_an_uncertainty_is_no_label_that_its_value_was_cut_from():
    strontium = np.arange(1, 25) ** 2 + 0.5
    rows = with_features(**{"Sr": strontium, "Sr Error": np.repeat([1, 2, 4], [11, 7, 6])})
    assert "Sr" in read(rows).feature_names


def test_a_peak_table_below_rows_of_numbers_with_a_spectrum_in_a_cell():
    runs, gap = [f"{n + 3}_leaf{n * n}" for n in range(24)], [""] * 3
    rows = [[*gap, "Class", *[1] * 24, "NA"], [*gap, "Order", *range(1, 25), "NA"]]
    rows += [[*gap, "Batch", *[1] * 24, "Average"]]
    rows += [["Average Mz", "Average Rt(min)", "Metabolite name", "Spectrum", *runs, 1]]
    for n, areas in enumerate(noise(20, 25) * 100):
        rows += [[90 + n * n, n + 0.5, "Unknown", f"50:{n} 51:4 52:6 " * 4, *areas]]
    table = read(rows, group_replicates=False)
    assert (table.sample_names, table.feature_names[1]) == (runs, "91@1.5")


def test_columns_of_unlike_sizes_may_be_traces_of_one_sample():
    curves = spectra(3, 40) * [[1e4], [1e2], [1]]
    rows = [["Wavelength", "Raw", "Dark", "Result"], *np.c_[400 + np.arange(40), curves.T].tolist()]
    *_, result, keep = note(preview(rows), "several_traces").fixes
    table = read(rows, filename="oil.csv", append=[rows], **result.options)
    assert (table.sample_names, table.features[1].tolist()) == (
        ["oil", "more0"],
        curves[2].tolist(),
    )
    assert note(preview(rows, **keep.options), "several_traces").level == "info"
    rows[0][1:] = "oil 1", "oil 2", "oil 3"
    assert note(preview(rows), "several_traces") is None


def traces(*header):
    curves = (spectra(3, 40) * [[1e4], [1e2], [1]])[: len(header[0]) - 1]
    return [*header, *np.c_[400 + np.arange(40), curves.T].tolist()]


def test_a_trace_goes_by_its_heading_and_not_by_its_unit():
    for units in ["counts", "counts", "AU"], ["counts", "mV", "AU"]:
        rows = traces(["Wavelength", "Raw", "Dark", "Result"], ["nm", *units])
        assert "Raw, Dark, Result?" in note(preview(rows), "several_traces").message
        assert read(rows, trace="Result").features.tolist() == [[row[3] for row in rows[2:]]]


def test_a_further_file_without_the_chosen_trace_is_pointed_out():
    first, further = traces(["Wavelength", "Raw", "Dark", "Result"]), traces(["Wavelength", "Raw"])
    found = note(preview(first, append=[further], trace="Result"), "absent_trace")
    assert found.level == "warning" and 'more0.csv: No curve is headed "Result"' in found.message
    assert note(preview(first, append=[first], trace="Result"), "absent_trace") is None


def test_points_that_only_one_curve_has_are_no_header():
    rows = [["Volume", *"ABCD"], *np.c_[5 + np.arange(40) / 8, spectra(4, 40).T].tolist()]
    for n, row in enumerate(rows[1:9]):
        row[1 : 4 - n // 5] = [""] * (3 - n // 5)
    assert read(rows, orientation="columns").features.shape == (4, 40)


def test_the_axis_is_named_after_its_own_column():
    columns = 800 + np.arange(40), 200 + 2 * np.arange(40), spectra(1, 40)[0]
    table = read([["Wavelength", "Wavenumber", "Result"], *np.column_stack(columns).tolist()])
    assert (table.axis.name, table.axis.positions[0]) == ("Wavelength", 800)


def test_nm_heads_an_axis_though_it_also_means_not_measured():
    table = read([["nm", "%R"], *np.c_[400 + np.arange(40), spectra(1, 40)[0]].tolist()])
    assert (table.axis.unit, table.sample_names) == ("nm", ["table"])


def test_words_above_a_table_without_a_header_are_pointed_out():
    reading = preview([["RT", "Area", "Share"], *noise(9, 12).tolist()])
    assert note(reading, "title_rows").level == "warning"


def test_a_sheet_of_nearly_the_same_size_is_offered():
    book = xlsx(raw=noise(8, 3).tolist(), logs=noise(9, 3).tolist(), notes=[[1]])
    fixes = note(preview(book), "sheet").fixes
    assert [each.options for each in fixes] == [{"sheet": "logs"}, {"sheet": "raw"}]
