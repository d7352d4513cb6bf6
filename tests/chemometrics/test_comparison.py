from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn.metrics import balanced_accuracy_score

from aliquot.chemometrics.assembly.intervals import accuracy_interval
from aliquot.chemometrics.comparison import (
    Record,
    describe_ranking,
    paired_p_values,
    rank,
    read_record,
)
from tests.chemometrics.builders import make_table, run, simulate, simulated_table


def read(table, *arguments, **fields):
    return read_record(run(table, *arguments, **fields), lambda: table)


def record(n_wrong, n=40):
    score = 1 - n_wrong / n
    losses = (np.arange(n) < n_wrong) / n
    return Record("balanced_accuracy", score, accuracy_interval(score, n), 0.5, losses, [])


def verdict(**records):
    standings = dict(zip(records, rank(list(records.values())), strict=True))
    return describe_ranking(standings, next(iter(records.values())))


@pytest.mark.parametrize(("wins", "losses"), [(5, 0), (6, 0), (9, 3), (4, 4), (420, 360)])
def test_two_methods_get_mcnemars_exact_test(wins, losses):
    first, second = [0] * wins + [1] * losses + [0, 1], [1] * wins + [0] * losses + [0, 1]
    expected = binomtest(wins, wins + losses).pvalue
    found = paired_p_values(np.array([first, second], dtype=float), leader=0)
    assert found == pytest.approx([1, expected], abs=0.01)


@pytest.mark.parametrize("kind", ["classes", "quantity"])
def test_equally_good_methods_are_rarely_told_apart(kind):
    random = np.random.default_rng(1)
    alarms = 0
    for _ in range(200):
        difficulty = random.random(40) * 0.6
        errors = random.random((7, 40)) < difficulty
        losses = (
            errors * 1.0 if kind == "classes" else np.abs(random.normal(0, difficulty, (7, 40)))
        )
        alarms += min(paired_p_values(losses, losses.sum(axis=1).argmin())) <= 0.05
    # Seven methods without the allowance for all pairs would raise about 70.
    assert alarms <= 16


def test_copies_of_rows_add_no_evidence():
    X, columns = simulate(signal=0.5)
    copies = np.repeat(np.arange(len(X)), 3)
    tripled = make_table(X[copies], **{name: each[copies] for name, each in columns.items()})
    once, thrice = (read(table) for table in (make_table(X, **columns), tripled))
    assert len(once.losses) == 15
    assert (thrice.score, thrice.interval) == (once.score, once.interval)


def test_classes_count_equally_and_a_rare_one_widens_the_interval():
    result = run(simulated_table(sizes=(30, 4), signal=0.4), cv_folds=4)
    verdicts = [(each.true, each.predicted) for each in result.cv.sample_predictions]
    found = read_record(result, None)
    assert found.score == pytest.approx(balanced_accuracy_score(*zip(*verdicts, strict=True)))
    assert found.losses.sum() == pytest.approx(1 - found.score)
    assert found.interval == accuracy_interval(found.score, 14)  # 4 / (1/30 + 1/4)


def test_a_quantity_keeps_the_figures_of_its_own_result():
    result = run(simulated_table(), "ridge", "amount", cv_folds=3, cv_repeats=2)
    found = read_record(result, None)
    assert (found.score, found.interval) == (result.cv.per_sample.rmse, result.cv.interval)
    assert found.losses.sum() == pytest.approx(result.cv.per_sample.mae)


def test_equal_scores_share_a_rank():
    standings = rank([record(14), record(2), record(2), record(3)])
    assert [each.rank for each in standings] == [4, 1, 1, 3]
    assert [each.is_behind for each in standings] == [True, False, False, False]
    assert standings[1].p_value is None


def test_the_verdict_in_words():
    assert verdict(A=record(2), B=record(4), C=record(16)) == (
        "A scored best (balanced accuracy 95%). On these 40 samples, B cannot be told apart from "
        "it. C did clearly worse."
    )
    assert verdict(A=record(0), B=record(0)).startswith("A and B scored equally best")
    assert verdict(A=record(0), B=record(15), C=record(16)).endswith(
        "Every other method did clearly worse."
    )
    assert verdict(A=record(17), B=record(18)).endswith("not clearly better than guessing.")
    assert "nothing to rank" in verdict(A=record(2))


def test_whole_groups_are_flipped():
    """Two methods that differ on 24 samples, but of only three batches."""
    X, columns = simulate(sizes=(16, 16), replicates=(2, 2))
    batch = np.arange(64) // 16
    table = make_table(X, **columns, batch=batch)
    best, worse = (run(table, group_column="batch") for _ in range(2))
    right, other = best.cv.sample_predictions, worse.cv.sample_predictions
    right.predicted[:], other.predicted[:] = right.true, np.where(np.arange(32) < 8, other.true, -1)
    records = [read_record(each, lambda: table) for each in (best, worse)]
    p_values = paired_p_values(np.array([each.losses for each in records]), leader=0)

    assert p_values[1] == pytest.approx(2 / 2**3, abs=0.015)  # 3.5 standard errors
    assert "With only 4 separate groups of “batch”, no method" in verdict(
        A=records[0], B=replace(records[1], score=0.25)
    )


def test_groups_that_share_samples_are_flipped_as_one():
    X, columns = simulate(sizes=(6, 6), replicates=(2, 2))
    rows = np.arange(24)
    table = make_table(X, **columns, plate=rows // 8 * 2 + rows % 2)
    found = read(table, "ridge", "amount", group_column="plate")
    assert len(found.losses) == 3
