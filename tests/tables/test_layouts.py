"""Files as programs and instruments write them."""

import numpy as np
import pytest

from tests.tables.support import noise, note, preview, read, refusal, spectra

VALUES = [[1.5, 20.25, 0.31], [2.5, 21.5, 0.42], [1.75, 19.0, 0.53]]
BODY = "a1,x,1.5,20.25,0.31\nb1,y,2.5,21.5,0.42\nc1,x,1.75,19,0.53\n"
HEADER = "name,kind,Fe,Cu,Zn\n"
PLAIN = HEADER + BODY
SAME_AS_PLAIN = {
    "title": "Metals in oil\n\n" + PLAIN,
    "padded title": "Metals in oil,,,,\n,,,,\n" + PLAIN,
    "export details": "Instrument,ICP-7\nPoints,3\nDate,2024-03-01\n" + PLAIN,
    "comments": "# written by a script, v2\n# on Monday\n" + PLAIN,
    "commented header": "# " + PLAIN,
    "units": HEADER + ",,mg/L,mg/L,%\n" + BODY,
    "dashes for units": HEADER + ",,-,-,-\n" + BODY,
    "units after an empty row": HEADER + "\n,,mg/L,mg/L,%\n" + BODY,
    "one unit": HEADER + ",,(ppm),,\n" + BODY,
    "group row": "Sample,,Metals,,\n" + PLAIN,
    "full group row": "info,info,metal,metal,metal\n" + PLAIN,
    "empty margins": "\n\n" + "".join(f",,{line},,\n\n" for line in PLAIN.splitlines()),
    "repeated header": PLAIN.replace("c1", HEADER + "c1"),
    "section heading": PLAIN.replace("c1", "Second day\nc1"),
    "footer": PLAIN + "\nMeasured twice\nOperator,AB\n",
    "totals": PLAIN + "Total,,5.75,60.75,1.26\nSD,,0.5,1.2,0.1\n",
    "mean of the rows above": PLAIN.replace("c1", "Mean,,2,20.875,0.365\nc1"),
    "excel hint": "sep=;\n" + PLAIN.replace(",", ";"),
    "aligned": PLAIN.replace(",", "    "),
    "pipes": PLAIN.replace(",", " | "),
    "markdown": "".join(
        f"| {line.replace(',', ' | ')} |\n"
        for line in (HEADER + "---,---,--:,--:,--:\n" + BODY).split()
    ),
    "doubled line ends": PLAIN.replace("\n", "\r\r\n"),
    "orange": (HEADER + "string,x y,c,c,c\nmeta,class,,,\n" + BODY).replace(",", "\t"),
    "weka": "@relation r\n"
    + "".join(f"@attribute {n} real\n" for n in HEADER.strip().split(","))
    + "@data\n"
    + BODY,
    "orange prefixes": "mS#name,cD#kind,C#Fe,C#Cu,C#Zn\n" + BODY,
}


@pytest.mark.parametrize("case", SAME_AS_PLAIN)
def test_reads_as_the_plain_table(case):
    table = read(SAME_AS_PLAIN[case])
    assert table.column_names == ["name", "kind", "Fe", "Cu", "Zn"]
    assert table.sample_names == ["a1", "b1", "c1"]
    assert table.features.tolist() == VALUES


@pytest.mark.parametrize("delimiter", [" ", "\t", ","])
def test_r_header_that_is_one_field_short(delimiter):
    text = '"kind" "Fe" "Cu"\n"1" "x" 1.5 7\n"2" "y" 2.5 9.5\n"4" "x" 3.5 8\n'
    table = read(text.replace(" ", delimiter))
    assert (table.feature_names, table.sample_column) == (["Fe", "Cu"], None)
    assert table.features[:, 0].tolist() == [1.5, 2.5, 3.5]


def test_orange_roles_keep_a_numeric_class_out_of_the_features():
    table = read("a\tb\tyield\nc\tc\tc\n\t\tclass\n1.5\t2.5\t3.1\n2.5\t3.5\t4.7\n")
    assert table.feature_names == ["a", "b"]


def test_group_row_tells_repeated_names_apart():
    table = read(
        ",Dye 1,,,Dye 2,,\nsample,R,G,B,R,G,B\ns1,10,25,31,48,52,66\ns2,12,22,35,41,57,61\n"
    )
    assert table.feature_names[2:4] == ["Dye 1 B", "Dye 2 R"]


@pytest.mark.parametrize("label", ["text last", "code first", "code last", "none"])
def test_no_header(label):
    values, codes = noise(12, 4), np.repeat([1, 2, 3], 4)
    rows = {
        "text last": [[*row, f"Iris-{code}"] for row, code in zip(values, codes, strict=True)],
        "code first": [[code, *row] for row, code in zip(values, codes, strict=True)],
        "code last": [[*row, n % 2] for n, row in enumerate(values)],
        "none": values.tolist(),
    }
    np.testing.assert_array_equal(read(rows[label]).features, values)


def test_spectra_without_a_header_keep_their_first_row():
    rising = np.sort(spectra(10, 30))
    np.testing.assert_array_equal(read(rising.tolist()).features, rising)


@pytest.mark.parametrize(
    ("pattern", "name"),
    [
        ("{} nm", "Wavelength"),
        ("nm{}", "Wavelength"),
        ("NIR.{}.nm", "Wavelength"),
        ("{} cm-1", "Wavenumber"),
        ("X{}.35", "Position"),
        ("{}", "Position"),
        ("A{}", "Position"),
    ],
)
def test_spectral_axes(pattern, name):
    positions, values = range(900, 960, 2), spectra(6, 30)
    header = ["protein", *map(pattern.format, positions)]
    table = read([header, *([10.5 + n, *row] for n, row in enumerate(values))])
    assert (table.axis.name, list(table.annotations)) == (name, ["protein"])
    assert table.axis.positions.astype(int).tolist() == list(positions)


def test_axis_sorted_as_text_is_put_in_order():
    positions = sorted(range(990, 1010), key=str)
    table = read(
        [[f"nm{p}" for p in positions], *([p + n / 4 for p in positions] for n in range(3))]
    )
    assert table.features[0].tolist() == table.axis.positions.tolist() == sorted(positions)


@pytest.mark.parametrize(
    "names", [range(1, 25), [f"S{n}" for n in range(1, 25)], noise(1, 24)[0] * 50]
)
def test_numbered_sensors_and_masses_are_no_axis(names):
    table = read([["class", *names], *(["ab"[n % 2], *row] for n, row in enumerate(noise(8, 24)))])
    assert (table.features.shape, table.axis) == ((8, 24), None)


@pytest.mark.parametrize("corner", ["Wavelength (nm)", "", "x"])
def test_spectra_in_columns(corner):
    values = spectra(3, 40)
    table = read(
        [[corner, "a", "b", "c"], *([400 + 2 * n, *row] for n, row in enumerate(values.T))]
    )
    assert table.sample_names == ["a", "b", "c"]
    assert table.axis.positions[-1] == 478
    np.testing.assert_array_equal(table.features, values)


def test_spectra_that_each_have_a_copy_of_the_axis():
    values = spectra(2, 20)
    rows = [["oil a", "", "wine b", "", ""], ["Wavelength (nm)", "Abs"] * 2 + [""]]
    rows += [[800 - n, a, 800 - n, b, ""] for n, (a, b) in enumerate(values.T)]
    table = read([*rows, [], ["Collection Time: 1/2/2024"], ["Scan rate", 600]])
    assert table.sample_names == ["oil a", "wine b"]
    np.testing.assert_array_equal(table.features, values)


@pytest.mark.parametrize(
    "preamble", ["", "TITLE,\nNPOINTS,20\nFIRSTX,400\nXYDATA\n", "Created as New\ncm-1,%T\n"]
)
def test_one_spectrum_a_file(preamble):
    values = spectra(2, 20)
    files = [preamble + "".join(f"{400 + n},{y}\n" for n, y in enumerate(row)) for row in values]
    table = read(files[0], filename="oil.CSV", append=files[1:])
    assert table.sample_names == ["oil", "more0"]
    np.testing.assert_array_equal(table.features, values)


@pytest.mark.parametrize("labels", [["ill", "ill", "well", "well"], [0, 0, 1, 1]])
def test_metaboanalyst_both_ways(labels):
    values = noise(4, 5)
    rows = [["Sample", "Label", "Ala", "Gly", "Ser", "Pro", "Val"]]
    rows += [[f"P{n}", labels[n], *values[n]] for n in range(4)]
    for table in read(rows), read(list(zip(*rows, strict=True))):
        assert table.annotations["Label"].text == list(map(str, labels))
        np.testing.assert_array_equal(table.features, values)


@pytest.mark.parametrize(
    ("details", "suffix", "first"),
    [
        (
            {"row ID": "{}", "row m/z": "10{}.05", "row retention time": "{}.5"},
            ".mzML Peak area",
            "101.05@1.5",
        ),
        (
            {"": "FT{}", "mzmed": "9{}.1", "mzmin": "9{}.0", "rtmed": "{}0", "npeaks": "1{}"},
            "",
            "FT1",
        ),
        ({"Metabolite": "acid {}", "Formula": "C{}H4O2", "KEGG": "C0001{}"}, "", "acid 1"),
    ],
)
def test_peak_tables(details, suffix, first):
    values = (noise(4, 6) * 10.0 ** np.arange(6)).round(3)
    rows = [[*details, *(name + suffix for name in ["ko15", "ko16", "wt18", "wt19"])]]
    rows += [[*(d.format(n + 1) for d in details.values()), *row] for n, row in enumerate(values.T)]
    table = read(rows)
    assert (table.feature_names[0], table.sample_names[0][:4]) == (first, "ko15")
    np.testing.assert_array_equal(table.features, values)


def test_analytes_against_numbered_samples_or_sensors_is_named_as_a_doubt():
    values = noise(6, 8) * 10.0 ** np.arange(6)[:, None]
    analytes = ["ammonia", "ethanol", "acetone", "toluene", "hexane", "water"]
    rows = [
        ["Analyte", *(f"S{n}" for n in range(8))],
        *([a, *r] for a, r in zip(analytes, values, strict=True)),
    ]
    doubt = note(preview(rows), "transposed")
    assert doubt.level == "warning"
    assert read(rows, **doubt.fixes[0].options).n_rows == 6


def test_numeric_sample_names_are_no_axis():
    names = ["blank", *range(101, 121), "QC"]
    table = read(
        [["Sample", "Fe", "Cu"], *([n, *row] for n, row in zip(names, noise(22, 2), strict=True))]
    )
    assert table.sample_names == list(map(str, names))


@pytest.mark.parametrize(
    "header", [["glucose", "a", "b"], ["t", "lag", "level"], ["Mass", "RI", "MW"]]
)
def test_a_first_column_that_rises_evenly_is_no_axis_by_itself(header):
    assert read([header, *([5 + 5 * n, n / 10, n / 4] for n in range(30))]).n_rows == 30


def test_wavelengths_that_rounding_repeats_stay_in_the_spectrum():
    table = read([[int(900 + 0.8 * n) for n in range(30)], *spectra(5, 30)])
    assert len(table.axis.positions) == 30


def test_spectra_without_a_header_beside_an_identifier_or_a_class():
    values = spectra(12, 40)
    for first in [np.repeat([1, 2], 6), 8000 + np.arange(12) * 7919 % 1000]:
        table = read([[code, *row] for code, row in zip(first, values, strict=True)])
        np.testing.assert_array_equal(table.features, values)
        assert table.axis.name == "Channel"


def test_sample_details_above_the_names_of_a_peak_table():
    rows = [
        ["", "Class", *"AABB"],
        ["", "Injection order", 3, 1, 4, 2],
        ["Average Mz", "Adduct", *"pqrs"],
    ]
    table = read([*rows, *([100.5 + n**3, "H", *row] for n, row in enumerate(noise(9, 4)))])
    assert (table.sample_names, table.annotations["Class"].text) == (list("pqrs"), list("AABB"))
    assert len(table.feature_names) == 9


def test_what_is_no_single_table_is_refused():
    assert "Row 6 looks like the header" in refusal(PLAIN + "\nname,kind,Zn,Cu,Fe\n" + BODY)
    assert "lines of text" in refusal(
        "Dear colleague\nplease find the 3 files here\nWith best wishes\n"
    )


def test_numbers_with_units_are_pointed_out():
    reading = preview("sample,Fe,Cu,Zn\na,1.2 mg,3 ± 1,1.5\nb,2 mg,4 ± 1,2.5\n")
    assert note(reading, "not_features").message.endswith("Fe, Cu.")


def test_a_class_called_average_is_no_summary():
    rows = [
        ["quality", "Fe", "Cu"],
        *([q, *r] for q, r in zip(["good", "average"] * 3, noise(6, 2), strict=True)),
    ]
    assert read(rows).n_rows == 6


def test_long_format_is_spread_into_columns():
    rows = [["Sample", "Site", "Analyte", "Result", "Unit"]]
    for name, site, values in zip(["a1", "b1", "c1"], "xyx", VALUES, strict=True):
        rows += [
            [name, site, metal, x, u]
            for metal, x, u in zip(["Fe", "Cu", "Zn"], values, ["%", "ppm", "ppm"], strict=True)
        ]
    table = read(rows)
    assert table.column_names == ["Sample", "Site", "Fe", "Cu", "Zn"]
    assert table.features.tolist() == VALUES
    assert '"oops" in row 3' in refusal([*rows[:2], ["a1", "x", "Cu", "oops", "ppm"], *rows[3:]])
    assert read(rows, orientation="rows").n_rows == 9


def test_rows_of_the_wrong_length_are_refused():
    assert "Too many cells in row 3" in refusal(PLAIN.replace("b1", "b1, dried"))
    cut_off = PLAIN.removesuffix(",0.53\n")
    assert "Too few cells in row 4" in refusal(cut_off)
    assert np.isnan(read(cut_off, short_rows="missing").features[2, 2])
    assert "Row 3 opens a quotation mark" in refusal(PLAIN.replace("b1", '"b1'))


def test_overrides():
    assert read(PLAIN, header_rows=2).n_rows == 2
    assert read("x,y,1,2,3\n" + PLAIN, skip_rows=1).features.tolist() == VALUES
    assert read("name,p,q\nFe,1.5,2\nCu,3,4.5\n", orientation="columns").sample_names == ["p", "q"]
    assert read(PLAIN.replace(",", "~"), delimiter="~").features.tolist() == VALUES


def test_a_failed_first_measurement_is_no_header():
    assert '"failed" in row 2' in refusal(HEADER + "z1,x,failed,failed,failed\n" + BODY)
