import weakref

import numpy as np

from aliquot.chemometrics.memo import LARGE_TABLE_CELLS, keep_recent

from .builders import make_table


class Answer:
    def __init__(self):
        self.itself = self


def test_work_on_a_large_table_first_frees_what_was_cached():
    alive = weakref.WeakSet()

    @keep_recent
    def work(table, key):
        alive.add(answer := Answer())
        return answer

    small, large = make_table(np.eye(3)), make_table(np.zeros((LARGE_TABLE_CELLS // 1000, 1001)))
    assert work(small, 1) is not work(small, 2)
    assert work(small, 1) is work(small, 1)
    assert len(alive) == 2
    assert work(large, 1) is work(large, 1)
    assert len(alive) == 1
