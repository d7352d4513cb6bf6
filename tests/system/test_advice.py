"""The rules of advice and of drift, with no server."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import aliquot
from aliquot.portable.monitoring import drift
from aliquot.portable.monitoring.entries import packed_entries, unpacked_entries


def advice_by_sample(result, frame, **keywords):
    found = result.predict(frame, **keywords)
    return {s.sample: a for s, a in zip(found.samples, found.advice, strict=True)}


def test_a_curve_advises_on_blanks_replicates_range_and_limits():
    levels = np.repeat([0, 1, 2, 4, 6, 8, 10], 3)
    signal = 0.1 * levels + np.random.default_rng(0).normal(0, 0.005, len(levels))
    table = aliquot.Table.from_frame(pd.DataFrame({"lead (mg/L)": levels, "signal": signal}))
    result = aliquot.analyse(
        table, method="calibration_curve", label_column="lead (mg/L)", features=["signal"]
    )
    signals = {"low": [0.3], "edge": [0.499], "high": [0.8], "blank": [0.001], "over": [2.0]}
    signals |= {"torn": [0.1, 0.4], "close": [0.3, 0.301], "broken": [-0.5]}
    rows = [(name, each) for name, values in signals.items() for each in values]
    new = pd.DataFrame(rows, columns=["sample", "signal"])
    advice = advice_by_sample(result, new, limits={"high": 5})
    assert {name: (a.action, a.conformity, a.straddles) for name, a in advice.items()} == {
        "low": ("trust", "pass", False),
        "edge": ("trust", advice["edge"].conformity, True),
        "high": ("trust", "fail", False),
        "blank": ("trust", "pass", False),
        "over": ("measure_again", "undecided", False),
        "torn": ("measure_again", "undecided", False),
        "close": ("trust", "pass", False),
        "broken": ("ask", "undecided", False),
    }
    assert (advice["blank"].answer, advice["low"].unit) == ("Not detected", "mg/L")


def two_classes(gap):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(60, 5)), columns=list("vwxyz"))
    frame["v"] += np.tile([-gap, gap], 30)
    frame.insert(0, "kind", ["a", "b"] * 30)
    table = aliquot.Table.from_frame(frame)
    return aliquot.analyse(table, method="lda", label_column="kind", cv_folds=5)


def test_a_classifier_doubts_gaps_split_votes_near_ties_and_chance():
    places = [("clear", 1.5), ("gap", 1.5), ("split", 1.5), ("split", -1.5), ("between", 0.0)]
    new = pd.DataFrame(places, columns=["sample", "v"]).assign(w=0.1, x=0.0, y=0.1, z=0.0)
    new.loc[1, "x"] = np.nan
    advice = advice_by_sample(two_classes(1.3), new, limits={"accepted": ["b"]})
    assert {name: (each.action, each.conformity) for name, each in advice.items()} == {
        "clear": ("trust", "pass"),
        "gap": ("measure_again", "undecided"),
        "split": ("measure_again", "undecided"),
        "between": ("ask", "undecided"),
    }
    reasons = {each.reason for each in advice_by_sample(two_classes(0), new).values()}
    assert reasons == {"The model is no better than guessing"}


def test_the_log_takes_only_a_time_with_one_meaning():
    dates = {"Date": ["2024-03-01", "2024-03-02", "3/4/2024"], "Time": ["08:30", "", "09:00"]}
    new = pd.DataFrame({"sample": list("ABC"), **dates, **dict.fromkeys("vwxyz", (0.1, 0.2, 0.4))})
    table = aliquot.Table.from_frame(new, roles=dict.fromkeys(dates, "metadata"))
    (entries,) = unpacked_entries(packed_entries(two_classes(2).predict(table).fields, table))
    times = [each["measured_at"] and f"{each['measured_at']:%m-%d %H:%M}" for each in entries]
    assert times == ["03-01 08:30", "03-02 00:00", None]


@pytest.mark.parametrize(
    ("bias", "spread", "least", "most"), [(0, 1, 0, 0.01), (1.5, 1, 0.95, 1), (0, 2.5, 0.85, 1)]
)
def test_drift_is_rarely_a_false_alarm_and_is_found(bias, spread, least, most):
    random, alarms = np.random.default_rng(0), []
    for _ in range(1000):
        validated = np.sqrt(np.mean(random.normal(size=60) ** 2))
        errors = random.normal(bias, spread, drift.WINDOW) / validated
        alarms.append(drift.has_shifted(errors, 60) or drift.has_grown(errors, 60))
    assert least <= np.mean(alarms) <= most


def test_one_mistyped_reference_is_no_drift_and_classes_follow_fisher():
    errors = [0.5, -0.8, 0.3, 1.0, 900]
    assert not (drift.has_shifted(errors, 60) or drift.has_grown(errors, 60))
    for wrong in range(21):
        p = stats.fisher_exact([[wrong, 20 - wrong], [6, 54]], alternative="greater").pvalue
        assert drift.errs_more(wrong, 20, 6, 60) == (p < drift.CLASS_LEVEL)


@pytest.mark.parametrize(
    "torn", [b"v,w\n1,2\n", b"sample,v,w,x,y,z\nT,1,oops,0,0,0\n", b"\x00\x01"]
)
def test_files_that_cannot_be_read_are_named_and_spoil_nothing(tmp_path, torn):
    for number in range(20):
        sound = b"sample,v,w,x,y,z\nS%d,1.%d,0.2,0.1,0.3,0\n" % (number, number)
        (tmp_path / f"run {number}.csv").write_bytes(torn if number in (0, 13) else sound)
    found = two_classes(2).predict(tmp_path, skip_unreadable=True)
    assert len(found.samples) == 18
    assert "run 0.csv" in repr(found) and "run 13.csv" in repr(found)
