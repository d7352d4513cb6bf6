"""Names propose groups and measurements confirm them. All tables here are simulated."""

import numpy as np
import pytest

from tests.tables.support import note, preview, read, refusal

ELEMENTS = ["Li", "Be", "Sc", "Co", "Ga", "Cs", "Tl", "Pb"]
WOODS = ["alder", "birch", "cedar", "elm", "fir", "hazel", "larch", "maple", "oak", "pine"]
PATTERNS = [
    "ROCK-{s} ( line {r} )",
    "day1/cloth{s}_spot{r}_250301.txt",
    "{order}_Jam{s:02}_{r}",
    "Tab{s}pos{r}",
    "{r}of3 {wood}",
    "{s}号样品第{r}次",
    "{wood}_{side}",
    "lot7-{s}-{order}-final.csv",
]


def rows_of(values, **columns):
    cells = zip(*columns.values(), *values.round(3).T, strict=True)
    return [[*columns, *ELEMENTS], *map(list, cells)]


def specimens(pattern, spread, seed=0):
    """Ten specimens in triplicate, whose means have this spread. `site` carries no signal."""
    rng = np.random.default_rng(seed)
    names = [
        pattern.format(
            s=row // 3 + 1,
            r=row % 3 + 1,
            order=order + 1,
            wood=WOODS[row // 3],
            side=("top", "mid", "base")[row % 3],
        )
        for row, order in enumerate(rng.permutation(30))
    ]
    values = rng.normal(size=(30, 8)) + spread * rng.normal(size=(10, 8)).repeat(3, axis=0)
    return values, {"sample": names, "site": np.tile(["north", "south"], 5).repeat(3)}


@pytest.mark.parametrize("pattern", PATTERNS)
def test_the_measurements_decide_whether_like_names_are_replicates(pattern):
    order = np.random.default_rng(1).permutation(30)
    for spread, n_samples in ((3, 10), (0, 30)):
        values, columns = specimens(pattern, spread)
        shuffled = {name: np.array(column)[order] for name, column in columns.items()}
        table = read(rows_of(values[order], **shuffled))
        assert table.n_samples == n_samples
    assert table.sample_names == list(shuffled["sample"])


@pytest.mark.parametrize(
    ("endings", "n_samples"),
    [(["", "'", "''"], 10), (["", "*", "**"], 10), ([" 0.1", " 0.2", " 0.3"], 30)],
)
def test_primes_count_and_decimals_do_not(endings, n_samples):
    values, columns = specimens("{wood}", spread=3 * (n_samples == 10))
    columns["sample"] = [wood + ending for wood in WOODS for ending in endings]
    assert read(rows_of(values, **columns)).n_samples == n_samples


def test_weak_replicates_are_grouped_or_asked_about():
    for seed in range(20):
        values, columns = specimens("Tab{s}pos{r}", spread=0.7, seed=seed)
        reading = preview(rows_of(values, sample=columns["sample"], kind=columns["site"]))
        assert reading.table.n_samples == 10 or note(reading, "replicates_possible")


def test_spots_in_specimens_are_shown_as_levels():
    rng = np.random.default_rng(0)
    names = [f"leaf{s}_spot{p}_{r}" for s in range(8) for p in (1, 2, 3) for r in "ab"]
    values = sum(3**n * rng.normal(size=(48 // k, 8)).repeat(k, 0) for n, k in enumerate((1, 2, 6)))
    rows = rows_of(values, sample=names, kind="x" * 24 + "y" * 24)
    reading = preview(rows)
    assert reading.table.sample_names == [name[:5] for name in names]
    fixes = note(reading, "replicates_grouped").fixes
    assert [read(rows, **fix.options).n_samples for fix in fixes] == [48, 24]


def test_a_column_of_any_name_may_hold_the_samples():
    values, columns = specimens("S{order}", 3)
    table = read(rows_of(values, **columns, sample_type=columns["site"], tray=np.repeat(WOODS, 3)))
    assert table.sample_names == list(np.repeat(WOODS, 3))


def test_a_joined_label_has_a_say():
    names = [f"{wood}_{n}" for wood in WOODS[:6] for n in range(1, 7)]
    rows = rows_of(np.random.default_rng(0).normal(size=(36, 8)), sample=names)
    reading = preview(rows, join=[["sample", "species"], *([n, n[:-2]] for n in names)])
    assert (read(rows).n_samples, reading.table.n_samples) == (6, 36)
    assert list(reading.table.annotations) == ["sample", "species"]
    answers = note(reading, "replicates_possible").fixes
    assert [read(rows, **each.options).n_samples for each in answers] == [6, 36]


def test_a_rule_names_a_column_that_exists():
    values, columns = specimens("S{order}", 0)
    assert 'no column "tray"' in refusal(
        rows_of(values, **columns), group_replicates={"column": "tray"}
    )


def six_runs(kind, length=120):
    rng = np.random.default_rng(0)
    run, time = np.divmod(np.arange(6 * length), length)
    noise, columns = rng.normal(size=(len(run), 8)), {"gas": np.array(WOODS)[run]}
    values = 3 * rng.normal(size=(6, 8))[run] + noise
    amounts = np.sort(rng.uniform(0, 30, (6, length))).ravel()
    match kind:
        case "drifting":
            values += noise.cumsum(axis=0)
        case "steady, in turns":
            columns["gas"] = np.array(WOODS)[run % 2]
        case "timed, back to back":
            columns = {"gas": np.array(WOODS)[run // 2], "time": time}
        case "timed, newest piece first":
            columns["time"] = (2 - time // 40) * 40 + time % 40
            values += noise.cumsum(axis=0)
        case "sorted by concentration":
            values, columns["conc"] = values + amounts[:, None], amounts.round(3)
        case "sorted by dose":
            values, columns["dose"] = values + time[:, None] // 30 * 5, time // 30
        case "triplicates":
            values += 3 * rng.normal(size=(2 * length, 8)).repeat(3, axis=0)
    return rows_of(values, **columns)


@pytest.mark.parametrize(
    ("kind", "n_samples"),
    [
        ("drifting", 6),
        ("steady, in turns", 6),
        ("timed, back to back", 6),
        ("timed, newest piece first", 6),
        ("triplicates", 240),
        ("sorted by class", 720),
        ("sorted by concentration", 720),
        ("sorted by dose", 720),
    ],
)
def test_consecutive_readings_against_sorted_tables(kind, n_samples):
    reading = preview(six_runs(kind))
    assert reading.table.n_samples == n_samples
    assert note(reading, "replicates_possible") is None


@pytest.mark.parametrize(
    ("shares", "n_samples"),
    [
        ([0, 2, 5, 40, 42, 45, 90, 95, 100], 36),
        (list(range(0, 101, 10)), 44),
        ([0, 10, 20, 10, 20, 40, 0, 20, 50], 12),
    ],
)
def test_a_dilution_series_is_no_replicates_but_a_subject_at_several_doses_is(shares, n_samples):
    rng = np.random.default_rng(0)
    acid, ethanol = np.repeat(WOODS[:4], len(shares)), np.tile(shares, 4)
    values = np.outer(ethanol, rng.normal(size=8)) + rng.normal(size=(4, 8)).repeat(len(shares), 0)
    if n_samples < len(acid):
        values = 0.01 * values + 9 * rng.normal(size=(n_samples, 8)).repeat(3, axis=0)
    rows = rows_of(values, **{"class": acid, "Ethanol (%)": ethanol})
    reading = preview(rows, roles={"Ethanol (%)": "metadata"})
    assert reading.table.n_samples == n_samples
    has_gaps = max(np.diff(shares)) > 20 and n_samples == len(acid)
    assert bool(note(reading, "replicates_possible")) == has_gaps


@pytest.mark.parametrize(("letters", "n_samples"), [("ABC", 10), ("ALN", 30)])
def test_letters_that_do_not_count_need_the_measurements_support(letters, n_samples):
    names = [f"{number}{letter}" for letter in letters for number in range(1, 11)]
    values = np.random.default_rng(0).normal(size=(30, 8))
    assert read(rows_of(values, sample=names)).n_samples == n_samples


@pytest.mark.parametrize("order", ["Time (min)", "Position (mm)", "classes in turn"])
@pytest.mark.parametrize(("spread", "n_samples"), [(3, 30), (0, 90)])
def test_unnamed_triplicates_are_found_in_any_order_of_the_classes(order, spread, n_samples):
    rng, rows = np.random.default_rng(0), np.arange(90)
    values = rng.normal(size=(90, 8)) + spread * rng.normal(size=(30, 8)).repeat(3, axis=0)
    columns = {"class": np.array(WOODS)[rows // 3 % 3]}
    if order != "classes in turn":
        columns = {"class": np.array(WOODS)[rows // 30], order: rows % 30 * 2}
    roles = dict.fromkeys(columns, "metadata")
    assert read(rows_of(values, **columns), roles=roles).n_samples == n_samples


@pytest.mark.parametrize("is_joined", [False, True])
@pytest.mark.parametrize(
    ("name", "gap", "is_feature"),
    [("Weight per month", 0, False), ("Weight lost", 9, False), ("Kg", 0, False), ("Zn", 9, True)],
)
def test_the_number_that_a_label_was_cut_from_is_no_feature(name, gap, is_feature, is_joined):
    rng = np.random.default_rng(0)
    number = rng.normal(size=40)
    number = (number + gap * (number > 0)).round(3)
    names = [f"P{100 + row}" for row in range(40)]
    labels = {"Weight class": np.where(number > 0, "gain", "loss")}
    columns = {"Subject": names, **({} if is_joined else labels), name: number}
    rows = rows_of(rng.normal(size=(40, 8)), **columns)
    join = [["Subject", *labels], *zip(names, *labels.values(), strict=True)] if is_joined else None
    assert read(rows, join=join).feature_names == [name] * is_feature + ELEMENTS
    assert name in read(rows, join=join, roles={name: "feature"}).feature_names
    assert is_feature or note(preview(rows, join=join), "not_features").level == "warning"


def test_a_strong_sensor_stays_a_feature():
    rng, is_high = np.random.default_rng(0), np.arange(40) % 2
    labels, n_demoted = np.array(["clean", "spiked"])[is_high], 0
    for _ in range(150):
        values = rng.normal(size=(40, 8))
        values[:, 0] += 4 * is_high
        n_demoted += "Li" not in read(rows_of(values, group=labels)).feature_names
    assert n_demoted <= 2
    dyes = {f"dye_{each}": rng.normal(size=40) + 9 * is_high * (each == "a") for each in "abc"}
    assert "dye_a" in read(rows_of(rng.normal(size=(40, 8)), dye=labels, **dyes)).feature_names


def test_a_second_batch_with_a_suffix_and_pools_makes_no_replicates():
    rng, is_late = np.random.default_rng(0), np.arange(60) >= 30
    is_pool = np.arange(60) % 6 == 0
    names = [
        f"{'QC1' if is_pool[row] else 'HU_neg'}_{row + 1:03}{'_b2' * int(is_late[row])}"
        for row in range(60)
    ]
    values = rng.normal(size=(60, 8)) + 4 * is_late[:, None] * rng.normal(size=8)
    columns = {
        "sample": names,
        "sampleType": np.where(is_pool, "pool", "sample"),
        "gender": np.where(is_pool, "", rng.choice(["f", "m"], 60)),
    }
    reading = preview(rows_of(values, **columns))
    assert (reading.table.sample_names, reading.summary().suggested_label) == (names, "gender")


def test_repeats_that_are_a_whole_class_are_asked_about():
    values, columns = specimens("{wood}_repeat_{r}", spread=3)
    assert read(rows_of(values, **columns)).n_samples == 10
    rows = rows_of(values, sample=columns["sample"], analyte=np.repeat(WOODS, 3))
    reading = preview(rows)
    assert reading.table.n_samples == 30
    assert len(note(reading, "replicates_possible").fixes) == 2
    assert read(rows, group_replicates=True).n_samples == 10
