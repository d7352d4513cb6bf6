"""A table that is stored as what it adds to an earlier one."""

import pytest

from aliquot.tables.formats.source import Source
from aliquot.tables.options import ImportOptions
from aliquot.tables.output.codec import dump_borrowing, dump_table, lender_of, load_table
from aliquot.tables.reader import read_table
from tests.support.api import sensor_csv

LENDER = "0123456789abcdef"


def table(n_samples=40, seed=0, change=(b"", b""), **roles):
    content = sensor_csv(n_samples, n_features=20, seed=seed).replace(*change)
    return read_table(Source("sensors.csv", content), ImportOptions(roles=roles)).table


@pytest.mark.parametrize(
    ("lender", "borrower"),
    [
        ({}, {}),
        ({}, {"dye_c": "metadata"}),
        ({"dye_a": "metadata", "dye_t": "metadata"}, {"dye_c": "metadata"}),
        ({"dye_b": "metadata"}, {"n_samples": 44}),
        ({}, {"n_samples": 31}),
        ({}, {"change": (b"dye_d", b"renamed")}),
        ({}, {"change": (b"123", b"321")}),
    ],
)
def test_it_loads_as_the_whole_table_does(lender, borrower):
    lender, borrower = table(**lender), table(**borrower)
    own = dump_borrowing(borrower, lender, LENDER)

    assert lender_of(own) == LENDER
    assert len(own) < len(dump_table(borrower)) / 2
    assert dump_table(load_table(own + dump_table(lender))) == dump_table(borrower)


def test_other_readings_are_stored_whole():
    assert dump_borrowing(table(seed=1), table(), LENDER) is None
    assert dump_borrowing(table(n_samples=90), table(), LENDER) is None
    assert lender_of(dump_table(table())) is None
