"""Seeded properties: a table written in any layout reads back equal, and no input crashes."""

import csv
import io
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aliquot.errors import InputError
from aliquot.tables.output.codec import dump_table, load_table
from aliquot.tables.output.csv_file import csv_chunks
from tests.tables.support import preview, read, xlsx

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=25)
NAMES = [
    "001",
    "01",
    "=1+1",
    "'=x",
    "-a",
    "<b>x</b>",
    "Öl; fein",
    'a "b"',
    "tea, green",
    "茶",
    "NA",
    "@x",
]


@dataclass
class Written:
    samples: list[str]
    classes: list[str]
    names: list[str]
    values: np.ndarray

    def rows(self, cell):
        body = zip(self.samples, self.classes, self.values.tolist(), strict=True)
        return [
            ["Sample", "Class", *self.names],
            *(
                [sample, label, *("" if np.isnan(x) else cell(x) for x in row)]
                for sample, label, row in body
            ),
        ]

    def check(self, table):
        assert (table.feature_names, table.sample_names) == (self.names, self.samples)
        assert table.annotations["Class"].text == self.classes
        np.testing.assert_array_equal(table.features, self.values)


@st.composite
def tables(draw):
    samples = draw(st.lists(st.sampled_from(NAMES), min_size=4, max_size=10, unique=True))
    n_replicates, n_features = draw(st.integers(1, 3)), draw(st.integers(3, 24))
    labels = draw(st.sampled_from([("ill", "well"), ("1", "2"), ("NA", "EU")]))
    pattern = draw(st.sampled_from(["{} nm", "{}", "dye{}"]))
    random = np.random.default_rng(draw(st.integers(0, 2**16)))
    values = random.normal(
        0, 10.0 ** draw(st.integers(-2, 4)), (len(samples) * n_replicates, n_features)
    )
    values[1:][random.random(values[1:].shape) < draw(st.sampled_from([0, 0.05]))] = np.nan
    return Written(
        np.repeat(samples, n_replicates).tolist(),
        np.repeat([labels[n % 2] for n in range(len(samples))], n_replicates).tolist(),
        [pattern.format(400 + 2 * n) for n in range(n_features)],
        values.round(6),
    )


LAYOUTS = {
    "plain": lambda rows: rows,
    "title": lambda rows: [["Results of March"], ["Operator", "AB"], [], *rows],
    "margins": lambda rows: [[], *(["", *row[:3], "", *row[3:], ""] for row in rows), []],
    "padded": lambda rows: [[f" {cell} " for cell in row] for row in rows],
    "units": lambda rows: [rows[0], ["", "", *["a.u."] * (len(rows[0]) - 2)], *rows[1:]],
    "orange": lambda rows: [
        rows[0],
        ["s", "d", *"c" * (len(rows[0]) - 2)],
        ["meta", "class"],
        *rows[1:],
    ],
    "r": lambda rows: [rows[0], *([n, *row] for n, row in enumerate(rows[1:], start=1))],
    "repeated header": lambda rows: [*rows[:3], [], rows[0], *rows[3:]],
    "transposed": lambda rows: list(zip(*rows, strict=True)),
    "transposed with empty rows": lambda rows: [
        r for row in zip(*rows, strict=True) for r in (row, [])
    ],
    "transposed with title": lambda rows: [["Spectra"], [], *zip(*rows, strict=True)],
}


@pytest.mark.parametrize("layout", LAYOUTS)
@seeded
@given(
    table=tables(),
    dialect=st.sampled_from([",.", ";.", ";,", "\t.", "\t,", "|.", ",,"]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    thousands=st.booleans(),
)
def test_text(layout, table, dialect, line_end, encoding, thousands):
    delimiter, decimal = dialect
    marks = str.maketrans(".,", ",." if decimal == "," else ".,")
    rows = table.rows(lambda x: format(x, ",.6f" if thousands else "").translate(marks))
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=line_end).writerows(LAYOUTS[layout](rows))
    table.samples = [name.removeprefix("'") for name in table.samples]
    table.check(read(text.getvalue().encode(encoding)))


@settings(seeded, max_examples=10)
@given(table=tables(), layout=st.sampled_from(["plain", "title", "margins", "units", "transposed"]))
def test_workbook(table, layout):
    table.samples = [name.replace("=", "e") for name in table.samples]  # openpyxl writes a formula.
    table.check(read(xlsx(Data=LAYOUTS[layout](table.rows(float)))))


@seeded
@given(tables())
def test_export_and_storage(written):
    text = io.StringIO()
    csv.writer(text).writerows(written.rows(repr))
    table = read(text.getvalue().encode())
    exported = "".join(csv_chunks(table))
    assert not any(row[0].startswith(tuple("=+-@")) for row in csv.reader(io.StringIO(exported)))
    for again in read(exported.encode()), load_table(dump_table(table)):
        assert again.data_hash == table.data_hash
        assert (again.axis and again.axis.positions.tolist()) == (
            table.axis and table.axis.positions.tolist()
        )


@pytest.mark.parametrize("name", ["Fe", "Fe2", "Fe2O3", "FeO(OH)"])
def test_stored_readings_are_used_where_they_lie(name):
    stored = dump_table(read(f"{name}\n1.5\n2.5\n"))
    features = load_table(stored).features
    assert features.flags.aligned
    assert np.shares_memory(features, np.frombuffer(stored, np.uint8))


def test_a_later_storage_format_is_refused():
    stored = bytearray(dump_table(read("Fe\n1.5\n2.5\n")))
    stored[len(b"ALIQUOT-TABLE")] += 1
    with pytest.raises(ValueError, match="newer"):
        load_table(bytes(stored))


CELLS = [
    "",
    "1",
    "2",
    "3",
    "2.5",
    '"1,234"',
    "NA",
    "<1",
    "x",
    "a_1",
    "a_2",
    "sample",
    "class",
    "rep",
    "mz",
    "c",
    "nm",
    "Mean",
    "inf",
    "1e308",
    "A",
    "value",
]


@pytest.mark.filterwarnings("error::RuntimeWarning")
@settings(seeded, max_examples=400)
@given(
    rows=st.lists(st.lists(st.sampled_from(CELLS), max_size=6), max_size=8),
    options=st.fixed_dictionaries(
        {},
        optional={
            "orientation": st.sampled_from(["rows", "columns", "wells", "long"]),
            "skip_rows": st.integers(0, 4),
            "header_rows": st.integers(0, 3),
            "group_replicates": st.booleans(),
        },
    ),
    further=st.sampled_from([None, "join", "append"]),
)
def test_any_cells_give_a_whole_table_or_a_refusal(rows, options, further):
    files = {"join": {"join": rows}, "append": {"append": [rows[:-1]]}}.get(further, {})
    with suppress(InputError):
        reading = preview(rows, **files, **options)
        table, summary = reading.table, reading.summary()
        assert sorted(table.column_names) == sorted({*table.feature_names, *table.annotations})
        assert all(len(column.text) == summary.n_rows for column in table.annotations.values())
        assert all(table.sample_names)
        assert not np.isinf(table.features).any()


@pytest.mark.parametrize("dialect", [",.", ";,", "\t,", " ."])
@pytest.mark.parametrize("shape", [(40, 900), (900, 40)])
@pytest.mark.parametrize("gap", ["", "NA"])
def test_large_blocks_read_exactly(dialect, shape, gap):
    values = np.random.default_rng(0).normal(size=shape) * np.logspace(-8, 8, shape[1])
    values[5::7, 3] = values[-1, -1] = np.nan
    table = pd.DataFrame(values, columns=[f"{400 + n} nm" for n in range(shape[1])])
    table = table.assign(kind="x").rename(index="s{}".format)
    text = table.to_csv(
        sep=dialect[0],
        decimal=dialect[1],
        na_rep=gap or "-" * (dialect == " ."),
        index_label="sample",
    )
    np.testing.assert_array_equal(read(text.encode()).features, values)
