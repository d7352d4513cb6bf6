"""The layouts of peak pickers, spectrometers and plate readers, filled with simulated numbers."""

import numpy as np
import pytest

from tests.tables.support import noise, preview, read, refusal, spectra

SAMPLES = ["ko15", "ko16", "ko18", "wt15", "wt16", "wt18"]
AREAS = (noise(20, 6) * 1000).round(1)
PEAKS = [(n, round(200 + n**1.5, 4), 60 + n * 7 % 11, list(row)) for n, row in enumerate(AREAS)]
BLANK = [""] * 6
PEAK_TABLES = {
    "xcms": [
        ["", "mz", "rt", "npeaks", "KO", "WT", *SAMPLES, "isotopes", "adduct", "pcgroup"],
        *([n + 1, mz, rt, 6, 3, n % 4, *x, "[M]+", "", n // 2] for n, mz, rt, x in PEAKS),
    ],
    "xcms diffreport": [
        ["name", "fold", "tstat", "pvalue", "mzmed", "rtmed", "npeaks", "KO", "WT", *SAMPLES],
        *([f"M{n}T{rt}", 1.5, -2.1, 0.01, mz, rt, 5, 3, 2, *x] for n, mz, rt, x in PEAKS),
    ],
    "mzmine": [
        ["id", "mz", *(f"datafile:{s}.mzML:{k}" for s in SAMPLES for k in ("rt", "area"))],
        *([n, mz, *(v for area in x for v in (rt, area))] for n, mz, rt, x in PEAKS),
    ],
    "ms-dial": [
        [*BLANK, "Class", *(s[:2] for s in SAMPLES), "NA", "NA"],
        [*BLANK, "Batch ID", *[1] * 6, "Average", "Stdev"],
        [
            *("Alignment ID", "Average Rt(min)", "Average Mz", "Dot product", "Formula"),
            *("Spectrum reference file name", "MS/MS spectrum", *SAMPLES, "ko", "ko"),
        ],
        *([n, rt, mz, 80 + n, "null", "ko15", "", *x, 5000.5, 9.5] for n, mz, rt, x in PEAKS),
    ],
    "progenesis": [
        ["", "", "", "Normalised abundance", *BLANK[1:], "Raw abundance", *BLANK[1:]],
        ["Compound", "m/z", "Chromatographic peak width (min)", *SAMPLES, *SAMPLES],
        *([f"{rt}_{mz}m/z", mz, 0.2, *x, *(v + 1 for v in x)] for _, mz, rt, x in PEAKS),
    ],
    "metabolights": [
        ["database_identifier", "mass_to_charge", "taxid", "species", "reliability", *SAMPLES],
        *([f"CHEBI:{n}", mz, 9606, "Homo sapiens", 2, *x] for n, mz, _, x in PEAKS),
    ],
}
SPECTRA = spectra(30, 40)
POINTS = [[900 + 2 * n, *values] for n, values in enumerate(SPECTRA.T)]
NAMES = [f"S{n}" for n in range(30)]


@pytest.mark.parametrize("program", PEAK_TABLES)
def test_only_the_samples_of_a_peak_table_become_rows(program):
    table = read(PEAK_TABLES[program])
    assert [name.removesuffix(".mzML") for name in table.sample_names] == SAMPLES
    assert table.features.tolist() == AREAS.T.tolist()


def test_ms_dial_gives_the_classes():
    assert read(PEAK_TABLES["ms-dial"]).annotations["Class"].text == ["ko"] * 3 + ["wt"] * 3


def test_spectra_headed_by_their_class():
    reading = preview([["Wavenumbers", *["pure"] * 14, *["adulterated"] * 16], *POINTS])
    assert reading.summary().suggested_label == "label"
    assert reading.table.annotations["label"].text[13:15] == ["pure", "adulterated"]
    assert reading.table.sample_column is None


def test_labels_below_the_spectra():
    table = read([["nm", *NAMES], *POINTS, ["Class", *"AB" * 15], ["Fat", *noise(1, 30)[0]]])
    assert table.features.tolist() == SPECTRA.tolist()
    assert list(table.annotations) == ["sample", "Class", "Fat"]


def test_copies_of_the_axis_may_differ_slightly():
    rows = [[x for n in range(3) for x in (row[0] + n * 0.02, row[n + 1])] for row in POINTS]
    table = read([["a", "", "b", "", "c", ""], ["Wavelength (nm)", "Abs"] * 3, *rows])
    assert table.sample_names == ["a", "b", "c"]
    assert table.features.tolist() == SPECTRA[:3].tolist()


def test_axis_name_in_the_corner_does_not_head_the_samples():
    table = read(
        [
            ["Well", "Content", *["Raw Data"] * 40],
            ["", "Wavelength [nm]", *range(400, 440)],
            *([f"A{n + 1}", f"Sample X{n // 3}", *row] for n, row in enumerate(SPECTRA[:12])),
        ]
    )
    assert (table.sample_column, table.n_samples, table.axis.unit) == ("Content", 4, "nm")


def test_many_groups_over_a_few_recurring_names():
    table = read(
        [
            ["Sample", "Li", "", "Mg", "", "Fe", ""],
            ["", *["Mean", "RSD"] * 3],
            *([name, *row] for name, row in zip(NAMES, noise(30, 6), strict=True)),
        ]
    )
    assert table.column_names[1:5] == ["Li Mean", "Li RSD", "Mg Mean", "Mg RSD"]


def test_libsvm_rows():
    rows = (
        f"{n // 10 + 1} " + " ".join(f"{k + 1}:{x}" for k, x in enumerate(row))
        for n, row in enumerate(noise(30, 4))
    )
    table = read("\n".join(rows))
    assert table.features.tolist() == noise(30, 4).tolist()
    assert table.annotations["Column 1"].text[9:11] == ["1", "2"]


def test_values_that_libsvm_rows_leave_out_are_zero():
    values = noise(30, 12) * (np.arange(360).reshape(30, 12) % 5 > 0)
    rows = (
        f"{n // 10 + 1} " + " ".join(f"{k + 1}:{x}" for k, x in enumerate(row) if x)
        for n, row in enumerate(values)
    )
    assert read("\n".join(rows)).features.tolist() == values.tolist()


def test_a_pdf_is_not_taken_for_utf_16():
    assert "not a table" in refusal(b"%PDF-1.4\n\0\1\2binary")
