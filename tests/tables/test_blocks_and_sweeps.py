"""Simulated exports in which names head blocks, traces run down a column, or a sweep jitters."""

import numpy as np
import pytest

from .support import noise, note, preview, read, spectra

NAMES = ["Acid", "1 ppm", "Spring water", "Acid"]


def blocks(first_column):
    lines = [[first_column, "52Cr", "58Ni", "63Cu"]]
    for block, name in enumerate(NAMES):
        lines.append(["", f"{name}    4/24/2023 5:2{block}:13 PM", "", ""])
        for run, values in enumerate(noise(3, 3, block), 1):
            lines.append([run if first_column == "Run" else f"v{block}{run}", *values])
    return lines


def test_a_name_above_counted_replicates_is_their_sample():
    reading = preview(blocks("Run"))
    assert reading.table.sample_names == np.repeat(NAMES, 3).tolist()
    assert reading.table.feature_names == ["52Cr", "58Ni", "63Cu"]
    assert note(reading, "block_names") and not note(reading, "text_rows")


def test_a_name_above_named_samples_describes_them():
    table = read(blocks("Sample"), group_replicates=False)
    assert (table.n_samples, table.column("Heading").text) == (12, np.repeat(NAMES, 3).tolist())


def test_a_remark_among_the_rows_heads_no_block():
    lines = blocks("Run")
    reading = preview([lines[0], *lines[2:]])
    assert note(reading, "text_rows") and not note(reading, "block_names")


def test_traces_with_a_line_for_each_time_are_offered_a_pivot():
    values = noise(4, 30)
    lines = [[f"S{s}", t / 4, values[s, t]] for t in range(30) for s in range(4)]
    content = [["Sample", "Time", "Value"], *lines]
    pivot = note(preview(content), "maybe_long").fixes[0]
    np.testing.assert_array_equal(read(content, **pivot.options).features, values)


@pytest.mark.parametrize(("jitter", "jump"), [(0.35, 0), (0.02, 5)])
def test_a_measured_potential_need_not_step_evenly(jitter, jump):
    steps = np.repeat([0.01, -0.01], 80) * np.random.default_rng(0).normal(1, jitter, 160).clip(0.1)
    steps[40] += 0.01 * jump
    volts = steps.cumsum()
    current = np.sign(steps) * np.exp(-(((volts - 0.4) / 0.1) ** 2))
    table = read([["Ewe/V", "<I>/mA"], *np.c_[volts, current].round(5).tolist()])
    np.testing.assert_allclose(table.features, [current], atol=1e-5)


def test_a_counter_with_codes_among_its_numbers_is_no_feature():
    colonies = [1.1, 1.2, "wt", 2.1, 2.2, 3.1]
    rows = ([colony, *row] for colony, row in zip(colonies, noise(6, 2), strict=True))
    assert read([["colony #", "C16", "C18"], *rows]).feature_names == ["C16", "C18"]


def test_a_concentration_below_the_limit_does_not_stop_the_search_for_replicates():
    values = np.repeat(spectra(12, 30), 3, axis=0) + noise(36, 30) / 1e4
    amounts = ["<0.1", *(row // 3 / 2 for row in range(1, 36))]
    rows = ([f"S{n // 3}_{n % 3}", amounts[n], "AB"[n // 3 % 2], *values[n]] for n in range(36))
    assert read([["sample", "conc", "kind", *range(400, 460, 2)], *rows]).n_samples == 12


def test_a_clock_that_starts_again_is_no_sweep():
    rows = np.c_[np.tile(np.arange(60) / 2, 3), noise(180, 4)].tolist()
    assert read([["Elapsed", "MQ2", "MQ3", "MQ5", "MQ7"], *rows]).features.shape == (180, 4)
