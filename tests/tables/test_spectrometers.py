"""Spectrometers' files: small simulated ones, whole, cut and garbled."""

import numpy as np
import pytest
from scipy.io.matlab import MatlabObject

from aliquot.errors import InputError
from aliquot.tables.formats.registry import open_file
from aliquot.tables.formats.source import Source
from aliquot.tables.formats.spectrometers.labels import iso_time
from aliquot.tables.options import FileOptions

from . import instrument_files as files
from .instrument_files import AXIS, SPECTRA
from .support import note, preview, read, refusal

SINGLE = {
    "spc": files.spc(SPECTRA[:1]),
    "spc of floats": files.spc(SPECTRA[:1], "<f4", listed_axis=True),
    "asd": files.asd(),
    "ocean": files.ocean_view(),
    "ocean in German": files.ocean_view(","),
    "jasco": files.jasco(),
    "jasco in German": files.jasco(";", ","),
    "jasco with tabs": files.jasco("\t", ","),
    "uvprobe": files.uv_probe(),
    "uvprobe in German": files.uv_probe("\t", ","),
    "irsolution": files.ir_solution(),
    "avantes": files.avantes(),
    "avantes in German": files.avantes(","),
    "jcamp": files.jcamp(),
    "jcamp of pairs": files.jcamp("XYDATA=(XY..XY)"),
    "jcamp in German": files.jcamp("XYPOINTS=(XY..XY)", decimal=","),
}
SEVERAL = {
    "spc multifile": files.spc(),
    "spc of short numbers": files.spc(numbers="<i2"),
    "spc with an axis each": files.spc(own_axes=True),
    "old spc": files.old_spc(),
    "ocean series": files.ocean_series(),
    "cary": files.cary(),
    "cary in German": files.cary(";", ","),
    "jcamp blocks": files.linked(*(files.jcamp(row=row) for row in SPECTRA)),
    "mat": files.mat({"nm": AXIS, "X": SPECTRA}),
    "mat 4": files.mat({"nm": AXIS, "X": SPECTRA}, format="4"),
    "mat by columns": files.mat({"s": {"wl_nm": AXIS, "X": SPECTRA.T}}, do_compression=True),
}
FILES = SINGLE | SEVERAL
UNDATED = ("mat", "old", "uvprobe", "irsolution", "avantes")


@pytest.mark.parametrize("name", FILES)
def test_values_axis_kind_and_time_whatever_the_file_is_called(name):
    table = read(FILES[name], filename="a.dat")
    assert table.features.tolist() == SPECTRA[: 1 if name in SINGLE else 3].tolist()
    assert (table.axis.positions.tolist(), table.axis.unit) == (AXIS.tolist(), "nm")
    kind = None if name.startswith("mat") else "reflectance" if name == "asd" else "absorbance"
    assert table.axis.quantity == kind
    if not name.startswith(UNDATED):
        assert table.annotations["Time"].text[0] == "2021-03-14T09:26:00"
    if not name.startswith(("mat", "old", "ocean", "avantes")):
        assert table.annotations["Title"].text[0] == "oil"


@pytest.mark.parametrize("name", FILES)
def test_a_cut_file_is_refused_or_its_spectra_are_whole(name):
    content, n_refused = FILES[name], 0
    # Where no count is stated, a cut at the end of a line leaves a file that could be genuine.
    is_uncounted = name.startswith(("cary", "uvprobe", "irsolution", "avantes"))
    for end in range(len(content) // 2, len(content) - 2, 13):
        if is_uncounted and {*content[end - 1 : end + 1]} & {*b"\r\n"}:
            continue
        try:
            values = open_file(Source("a", content[:end]), FileOptions()).values
        except InputError:
            n_refused += 1
        else:
            assert values.tolist() == SPECTRA[: len(values)].tolist(), end
    assert n_refused > 10


TRACES = {
    "labsolutions": files.lab_solutions(),
    "ezchrom": files.ezchrom(),
    "metrohm": files.metrohm(),
    "chi": files.chi(),
    "chromeleon": files.chromeleon(),
    "wire_text": files.wire_text(),
    "enlighten": files.enlighten(),
    "nirscan": files.nirscan(),
}


@pytest.mark.parametrize("name", [*FILES, *TRACES])
def test_garbled_files_are_read_or_refused(name):
    rng = np.random.default_rng(0)
    for _ in range(25):
        content = bytearray(FILES.get(name) or TRACES[name])
        for at in (rng.random(rng.integers(1, 5)) ** 3 * len(content)).astype(int):
            content[at] = rng.choice([0, 0x7F, 0xFF, *b",\n-9", rng.integers(256)])
        try:
            table = read(bytes(content))
        except InputError as error:
            assert error.problems[0].message
        else:
            assert table.n_rows and not np.isinf(table.features).any()


def test_an_asd_file_without_a_white_reference_holds_counts():
    assert read(files.asd(has_reference=False)).axis.quantity == "counts"


def test_a_chromatogram_is_scaled_and_its_peak_table_is_left_out():
    table = read(files.lab_solutions())
    assert table.features.tolist() == SPECTRA[:1].tolist()
    assert (table.axis.unit, table.annotations["Title"].text) == ("min", ["oil"])
    assert "cut off" in refusal(files.lab_solutions().rsplit(b"\n", 3)[0] + b"\n")


@pytest.mark.parametrize("content", [files.ezchrom(), files.ezchrom(","), files.metrohm()])
def test_one_of_several_traces_is_read_and_further_files_follow(content):
    reading = preview(content)
    assert reading.table.features.tolist() == SPECTRA[:1].tolist()
    assert reading.table.axis.positions == pytest.approx(np.arange(24) / 20)
    second = note(reading, "several_traces").fixes[1].options
    assert read(content, append=[content], **second).features.tolist() == [SPECTRA[1].tolist()] * 2
    assert 'no trace "UV"' in refusal(content, trace="UV")
    assert "cut off" in refusal(content.rsplit(b"\n", 4)[0] + b"\n")


def test_further_files_give_the_first_files_trace_wherever_it_stands():
    table = read(files.metrohm(), append=[files.metrohm(["Cations", "Anions"])])
    assert table.features.tolist() == SPECTRA[:2].tolist()
    notes = preview(files.metrohm(), append=[files.metrohm()]).notes
    assert [each.code for each in notes].count("several_traces") == 1
    assert 'no trace "Anions"' in refusal(files.metrohm(), append=[files.metrohm(["Cations"])])


@pytest.mark.parametrize(
    ("name", "unit"),
    [("chi", "V"), ("nirscan", "nm"), ("chromeleon", "min"), ("enlighten", "cm⁻¹")],
)
def test_the_result_is_read_without_the_signals_that_it_was_made_from(name, unit):
    table = read(TRACES[name])
    assert (table.features.tolist(), table.axis.unit) == (SPECTRA[:1].tolist(), unit)


def test_a_chromatogram_with_marks_between_thousands():
    content = files.chromeleon(np.full(24, 1447.5)).replace(b"1447,", b"1.447,")
    assert read(content).features.tolist() == [[1447.5] * 24]


def test_the_spectra_of_a_map_follow_each_other():
    table = read(files.wire_text(2))
    assert (table.features.tolist(), table.column("X").text) == (SPECTRA[:2].tolist(), ["0", "1"])
    assert "cut off" in refusal(files.wire_text(2).rsplit(b"\n", 4)[0] + b"\n")


def test_cary_scans_are_named_and_the_baseline_is_left_out():
    reading = preview(files.cary())
    assert reading.table.sample_names == ["oil", "fat", "wax"]
    assert "baseline" in note(reading, "instrument_file").message


def test_lists_of_peaks_are_zero_between_them():
    peaks = [([2, 5], [7, 9]), ([3, 4], [1, 2])]
    blocks = (files.jcamp("PEAK TABLE=(XY..XY)", *each, units="M/Z") for each in peaks)
    assert read(files.linked(*blocks)).features.tolist() == [[0, 7, 0, 0, 9], [0, 0, 1, 2, 0]]


def test_a_list_of_peaks_beside_its_spectrum_is_no_sample():
    content = files.linked(files.jcamp(), files.jcamp("PEAK TABLE=(XY..XY)", [402, 410], [1, 1]))
    assert read(content).features.tolist() == SPECTRA[:1].tolist()


def test_matlab_variables_describe_the_rows_and_can_be_chosen():
    names = np.array(["oil", "fat", "wax"], dtype=object)
    content = files.mat({"X": SPECTRA, "twice": 2 * SPECTRA, "y": [7, 9, 8], "ids": names})
    table = read(content)
    assert (table.sample_names, table.annotations["y"].text) == (list(names), ["7", "9", "8"])
    assert table.features.tolist() == SPECTRA.tolist()
    assert read(content, sheet="twice").features.tolist() == (2 * SPECTRA).tolist()
    assert "It has: X, twice" in refusal(content, sheet="Z")


def test_a_matlab_matrix_with_named_columns_is_a_plain_table():
    table = read(files.mat({"X": SPECTRA.T, "names": ["Fe", "Cu", "Zn"]}))
    assert (table.feature_names, table.axis) == (["Fe", "Cu", "Zn"], None)
    assert table.features.tolist() == SPECTRA.T.tolist()


def test_an_eigenvector_dataset():
    def cells(*rows):
        filled = np.empty((len(rows), 2), object)
        for at, (content, name) in enumerate(rows):
            filled[at, 0], filled[at, 1] = content, name
        return filled

    fields = {
        "data": SPECTRA,
        "label": cells((np.array(["oil", "fat", "wax"]), ""), ("", "")),
        "axisscale": cells(("", ""), (AXIS, "Wavenumber")),
        "class": cells((np.array([1, 2, 1]), "Grade"), ("", "")),
        "classlookup": cells((cells((1, "good"), (2, "poor")), ""), ("", "")),
    }
    record = np.array([[tuple(fields.values())]], [(name, object) for name in fields])
    table = read(files.mat({"set": MatlabObject(record, "dataset")}))
    assert (table.sample_names, table.axis.unit) == (["oil", "fat", "wax"], "cm⁻¹")
    assert table.annotations["Grade"].text == ["good", "poor", "good"]
    assert table.features.tolist() == SPECTRA.tolist()


def test_matlab_files_that_cannot_be_read_say_what_to_do():
    assert "'-v7'" in refusal(b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM" + bytes(400))
    assert "plain matrix" in refusal(files.mat({"cube": np.ones((2, 3, 4)), "words": "none"}))


@pytest.mark.parametrize("start", ["ASD,as2", "TITLE,kind", "pK,pH", "AM,PM", "WDF1,x", "#,##"])
def test_tables_that_begin_like_an_instruments_file_are_tables(start):
    assert read(f"{start},Fe\n1.5,2.5,3.1\n4.5,5.5,6.2\n7.1,3.3,1.2\n").n_rows == 3


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("1/15/2014 12:09:54 AM", "2014-01-15T00:09:54"),
        ("15/01/2014 16:59:54", "2014-01-15T16:59:54"),
        ("03.04.2014 16:59", "2014-04-03T16:59:00"),
        ("Monday, July 03, 2017, 07:30:30", "2017-07-03T07:30:30"),
        ("5/10/2018 5:14:12 PM", "5/10/2018 5:14:12 PM"),
    ],
)
def test_times(written, expected):
    assert iso_time(written) == expected
