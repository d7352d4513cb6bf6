"""Many files as one table. All spectra are simulated."""

import io
import zipfile

import numpy as np
import pytest

import aliquot
from aliquot.errors import InputError
from aliquot.experiments.drafts import Draft
from aliquot.tables.combine import opening
from aliquot.tables.combine.file_names import match_files
from aliquot.tables.combine.folders import unpack
from aliquot.tables.formats.blocks import merge_blocks
from aliquot.tables.formats.measured import Measured
from aliquot.tables.formats.quantities import convert
from aliquot.tables.formats.resampling import resampling
from aliquot.tables.formats.source import Source
from aliquot.tables.infer.replicates import Label, find_replicates
from aliquot.tables.options import FileOptions, ImportOptions
from aliquot.tables.table import Axis
from tests.support.spectra import NANOMETRES, band, export, zipped
from tests.tables.support import note


def draft(files, **options):
    sources = [Source(name, content) for name, content in files.items()]
    return Draft.of_upload(unpack(sources).files, ImportOptions(**options))


def table_of(files, **options):
    reading = draft(files, **options).reading
    reading.raise_errors()
    return reading.table


def nm(positions, quantity=None):
    return Axis(np.asarray(positions, float), "Wavelength", "nm", quantity)


def test_resampling_is_linear_and_stays_inside_what_was_measured():
    random = np.random.default_rng(0)
    own = np.cumsum(random.uniform(0.9, 1.1, 50))[::-1]
    values, wanted = random.normal(size=(2, 50)), np.arange(-3, 60, 0.7)
    move = resampling(nm(own), nm(wanted))
    assert move.is_covered.tolist() == ((wanted >= own.min()) & (wanted <= own.max())).tolist()
    expected = np.interp(wanted, own[::-1], values[1, ::-1])
    np.testing.assert_allclose(move.apply(values)[1], expected, atol=5e-3)
    gap = resampling(nm([1, 2, 3, 7, 8, 9]), nm(np.arange(1, 10)))
    assert np.flatnonzero(~gap.is_near).tolist() == [3, 4, 5]


def test_a_raman_shift_has_no_wavelength():
    with pytest.raises(InputError, match="Raman shift in cm⁻¹, which cannot be converted"):
        resampling(Axis(np.arange(500.0, 600), "Raman shift", "cm⁻¹"), nm(NANOMETRES))


@pytest.mark.parametrize(
    ("value", "own", "wanted", "expected"),
    [
        (1, "% transmittance", "absorbance", 2),
        (1, "absorbance", "transmittance", 0.1),
        (50, "% reflectance", "Kubelka-Munk", 0.25),
        (0.25, "Kubelka-Munk", "reflectance", 0.5),
        (0, "transmittance", "absorbance", np.nan),
    ],
)
def test_kinds_of_value_convert(value, own, wanted, expected):
    converted, n_lost = convert(np.array([[float(value)]]), own, wanted)
    np.testing.assert_allclose(converted, [[expected]])
    assert n_lost == np.isnan(expected)


def test_blocks_of_one_file_are_merged_or_offered():
    blocks = [
        Measured(np.full((1, 5), 1.0), nm([1, 2, 3, 4, 5], "absorbance"), {"Title": ["a"]}),
        Measured(np.full((1, 4), 1.0), nm([4.5, 3.5, 2.5, 1.5], "% transmittance")),
        Measured(np.full((1, 5), 9.0), nm([1, 2, 3, 4, 5], "counts")),
    ]
    merged = merge_blocks(blocks, FileOptions())
    assert (merged.values.tolist(), merged.annotations) == (
        [[1] * 3, [2] * 3],
        {"Title": ["a", ""]},
    )
    [other] = merged.notes[0].fixes
    assert merge_blocks(blocks, FileOptions(**other.options)).axis.quantity == "counts"


def test_shifted_axes_and_other_units_are_aligned_over_the_shared_range():
    wavenumbers = 1e7 / np.linspace(390, 510, 400)
    files = {
        "a.csv": export(1),
        "b.csv": export(2, NANOMETRES + 0.02),
        "c.csv": export(3, 1e7 / wavenumbers, wavenumbers, "Wavenumber (cm-1)"),
    }
    reading = draft(files).reading
    assert reading.table.axis.positions.tolist() == NANOMETRES[1:].tolist()
    expected = [band(height, NANOMETRES[1:]) for height in (1, 2, 3)]
    np.testing.assert_allclose(reading.table.features, expected, atol=1e-3)
    assert note(reading, "aligned").message.startswith("b.csv, c.csv: ")
    assert "from cm⁻¹ to nm" in note(reading, "axis_converted").message
    assert "402" not in table_of(files, roles={"400": "metadata", "402": "metadata"}).feature_names


def test_a_file_that_cuts_the_range_or_shares_none_can_be_skipped():
    files = {"a.csv": export(1), "b.csv": export(2, NANOMETRES[:20]), "c.csv": export(3)}
    found = draft(files | {"d.csv": export(1, NANOMETRES + 500)}).preview()
    assert (found.can_import, found.n_features) == (False, 20)
    [skip] = note(found, "unreadable").fixes
    found = draft(files | {"d.csv": b""}, **skip.options).preview()
    assert note(found, "narrow_range").fixes[0].options == {"skip_files": ["d.csv", "b.csv"]}


def test_percentages_among_absorbances_are_asked_about():
    files = {"a.csv": export(1), "b.csv": export(0.5, values=100 * 10 ** -band(0.5))}
    converted, same = note(draft(files).preview(), "unlike_values").fixes[:2]
    table = table_of(files, **converted.options)
    np.testing.assert_allclose(table.features[1], band(0.5), atol=1e-5)
    assert table.axis.quantity == "absorbance"
    assert table_of(files, **same.options).features.max() > 50


def study():
    files = {
        f"study/{kind}/oil_{level}pc.csv": export(level / 10 + n / 3, seed=level + n)
        for n, kind in enumerate(["fresh", "aged"])
        for level in (0, 5, 10, 15, 20, 25)
    }
    lines = [
        f"{name.split('/')[1]},{name.split('/')[2][:-4]},{n / 7}" for n, name in enumerate(files)
    ]
    litter = ["__MACOSX/study/._a.csv", "study/.DS_Store", "study/README.md", "study/LICENSE"]
    reference = "\n".join(["batch,file,acid", *lines[::-1]]).encode()
    return {"study/0 reference.csv": reference} | files | dict.fromkeys(litter, b"\0\1")


def test_a_zip_and_a_folder_give_columns_and_join_their_reference(tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped(study()))
    zipfile.ZipFile(tmp_path / "a.zip").extractall(tmp_path)
    packed, table = (aliquot.read_table(tmp_path / name) for name in ("a.zip", "study"))
    assert (table.name, table.data_hash) == ("study", packed.data_hash)
    assert table.annotations["Folder"].text == ["aged"] * 6 + ["fresh"] * 6
    assert table.annotations["Name part 2 (pc)"].numbers.tolist() == [0, 5, 10, 15, 20, 25] * 2
    np.testing.assert_allclose(table.annotations["acid"].numbers * 7, np.roll(range(12), 6))
    assert table.n_samples == 12
    assert len({each.code for each in table.notes}) == len(table.notes)


def test_another_option_parses_no_file_again(monkeypatch):
    table_of(study())
    monkeypatch.setattr(opening, "_open_apart", lambda batch: pytest.fail("Parsed again"))
    assert table_of(study(), sample_column="Folder").n_samples == 2


def test_a_stray_cell_among_many_files_is_placed():
    files = {f"s{n}.csv": export(n) for n in range(11)}
    files["s7.csv"] = files["s7.csv"].replace(b"\n404,", b"\n404,x")
    [fault] = draft(files).reading.errors
    assert fault.message.startswith("s7.csv: Not a usable number")
    assert "cell B4" in fault.message


def test_each_folder_may_have_its_own_reference():
    files = {f"{day}/{day}{n}.csv": export(n + ord(day) / 99) for day in "ab" for n in range(3)}
    for day in "ab":
        files[f"{day}/lab.csv"] = f"file,acid\n{day}0,1.5\n{day}1,2.5\n{day}2,{ord(day)}".encode()
    reading = draft(files).reading
    assert reading.table.annotations["acid"].numbers.tolist() == [1.5, 2.5, 97, 1.5, 2.5, 98]
    assert not note(reading, "unmatched_samples")


@pytest.mark.parametrize(
    "key", ["s/a/x.1", "a/x.1", "a\\X", "C:\\data\\s\\a\\x.1", "./a/x.spc"]
)  # fmt: skip
def test_a_reference_names_a_file_in_any_way(key):
    assert match_files(["s/a/x.1", "s/b/x.1"], [key, "c/x.1"]) == {"s/a/x.1": key}


def test_cycles_are_replicates_and_times_of_day_are_not():
    cycles = {f"Filter12.Sample.Cycle{n}.csv": export(1, seed=n) for n in (1, 2, 3)}
    assert table_of(cycles).n_samples == 1
    series = {
        f"{n}pc_Absorbance__0__17-{10 + n // 2}-{n % 2}{n % 7}-{100 + 7 * n}.csv": export(
            n // 2, seed=n
        )
        for n in range(40)
    }
    assert table_of(series).n_samples == 40


def test_bombs_and_crowds_are_refused_before_they_are_unpacked(monkeypatch):
    bomb, crowd = (
        zipped({"a": bytes(30_000_000)}),
        zipped(dict.fromkeys(map(str, range(5001)), b"")),
    )
    monkeypatch.setattr(zipfile.ZipFile, "open", lambda *_: pytest.fail("Unpacked"))
    for content, why in (bomb, "200 times its size"), (crowd, "limit is 5,000"):
        with pytest.raises(InputError, match=why):
            unpack([Source("a.zip", content)])


def test_a_zip_cannot_lie_about_its_size_or_lead_outside():
    content = zipped({"../../up.csv": export(1), "/root.csv": export(2)})
    assert {each.filename for each in unpack([Source("a", content)]).files} == {
        "up.csv",
        "root.csv",
    }
    with zipfile.ZipFile(lying := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.csv", bytes(1_000_000))
        archive.infolist()[0].file_size = 10
    with pytest.raises(InputError, match="is damaged"):
        unpack([Source("a.zip", lying.getvalue())])


@pytest.mark.parametrize("is_one_subject", [False, True])
def test_rows_at_several_levels_of_an_amount_are_grouped_only_if_alike(is_one_subject):
    grid = [(total, share) for total in (0.9, 1.2, 1.5, 1.8) for share in range(0, 101, 10)]
    files = {
        f"{total}M/{share}pc_Abs__{int(n == 15)}__17-{10 + n}-{59 - n}-{100 + 7 * n}.csv": export(
            share / 50 if is_one_subject else total + share / 999, seed=n
        )
        for n, (total, share) in enumerate(grid)
    }
    lines = (f"{name},{total},{share}" for name, (total, share) in zip(files, grid, strict=True))
    files["lab.csv"] = "\n".join(["file,total_M,charge_percent", *lines]).encode()
    table = table_of(files, group_replicates=False)
    found = find_replicates(table, np.arange(44), Label("charge_percent", True, is_chosen=True))
    assert (bool(found.grouped), found.question) == (is_one_subject, None)
