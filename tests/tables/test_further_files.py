"""Joined files, appended files and new samples."""

import numpy as np
import pytest

from aliquot.errors import InputError
from aliquot.tables.combine.further import Further, Unread
from aliquot.tables.formats.source import Source
from aliquot.tables.options import FileOptions, ImportOptions
from aliquot.tables.reader import read_new_samples
from tests.tables.support import as_bytes, note, preview, read, refusal, with_features

OILS = with_features(sample=[f"oil{n}_{letter}" for n in (1, 2, 3) for letter in "ab"])


@pytest.mark.parametrize(
    "labels",
    [
        "id,origin,acid\noil3,x,0.5\noil1,y,1.5\noil2,x,\n",
        "origin;acid;Name\nx;0,5;OIL3\ny;1,5;Oil1\nx;NA;oil2\n",
        "id,oil1,oil2,oil3\norigin,y,x,x\nacid,1.5,,0.5\n",
        "id,origin,acid\noil1_a,y,1.5\noil1_b,y,1.5\noil2_a,x,\noil2_b,x,\noil3_a,x,0.5\noil3_b,x,0.5\n",
    ],
)
def test_join(labels):
    table = read(OILS, join=labels)
    assert table.feature_names == ["Fe", "Cu", "Zn"]
    assert table.annotations["origin"].text == list("yyxxxx")
    np.testing.assert_array_equal(table.annotations["acid"].numbers[::2], [1.5, np.nan, 0.5])


def test_a_joined_column_can_be_the_sample_or_a_feature():
    labels = "id,tree,acid\noil1,t1,1.5\noil2,t1,2.5\noil3,t2,0.5\n"
    names = with_features(sample=["oil1", "oil2", "oil3"])
    table = read(names, join=labels, sample_column="tree", roles={"acid": "feature"})
    assert table.sample_names == ["t1", "t1", "t2"]
    assert table.column("acid").numbers.tolist() == [1.5, 2.5, 0.5]
    assert table.role("acid") == "feature"


def test_join_refuses_two_labels_for_one_sample():
    assert "different values: origin" in refusal(OILS, join="id,origin\noil1,x\noil1,y\noil2,x\n")


def test_join_by_row_order_only_when_asked():
    labels = "origin\nx\nx\ny\ny\nz\nz\n"
    in_order, _ = note(preview(OILS, join=labels), "no_match").fixes
    assert read(OILS, join=labels, join_options=in_order.options).annotations[
        "origin"
    ].text == list("xxyyzz")


def test_a_stray_cell_in_an_appended_file_names_the_file():
    message = refusal(OILS, append=["sample,Fe,Cu,Zn\noil4_a,1.5,bad,2\n"])
    assert message.startswith("more0.csv:")
    assert '"bad" in row 2' in message


def test_appending_keeps_the_roles_of_the_first_file():
    rows = with_features(line=range(1, 7), sample="pqrstu")
    assert read(rows, append=[rows]).feature_names == ["Fe", "Cu", "Zn"]
    text = [rows[0], *([*row[:-1], "high"] for row in rows[1:] * 2)]
    assert '"high" in row 2' in refusal(rows, append=[text])


def new_samples(content, features):
    [sheet] = Further(features, needed=features).read(
        [(Source("new.csv", as_bytes(content)), FileOptions())]
    )
    if isinstance(sheet, Unread):
        raise InputError.of([sheet.problem])
    return read_new_samples([sheet], ImportOptions(), features).table


@pytest.mark.parametrize(
    "content",
    [
        "sample,900,902,904\nu,1,2,3\n",
        "904 nm,extra,Sample,902 nm,900 nm\n3,7.5,u,2,1\n",
        "nm,u\n900.0,1\n902.0,2\n904.0,3\n",
        "sample;900,0;902,0;904,0\nu;1,0;2,0;3,0\n",
    ],
)
def test_one_new_sample_in_any_layout(content):
    table = new_samples(content, ["900", "902", "904"])
    assert (table.sample_names, table.features.tolist()) == (["u"], [[1, 2, 3]])


def test_known_features_stay_features_whatever_they_look_like():
    table = new_samples("batch,Fe,Cu\n1,,5\n2,,6\n", ["Cu", "Fe", "batch"])
    np.testing.assert_array_equal(table.features, [[5, np.nan, 1], [6, np.nan, 2]])


def test_missing_features_are_listed():
    with pytest.raises(InputError, match=r"lacks 2 of the 3 features of the model: Cu \(ppm\), Zn"):
        new_samples("Fe,Cu (ppb)\n1,2\n", ["Fe", "Cu (ppm)", "Zn"])
