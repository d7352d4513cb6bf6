"""Running the exported script on the exported table."""

import io
import re
import runpy
import sys
from contextlib import chdir, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pandas as pd
import pytest

from aliquot.chemometrics.methods.registry import METHODS
from aliquot.reports.script import write_script
from aliquot.tables.output.csv_file import csv_chunks
from tests.reports.builders import publish

NUMBER = re.compile(r"-?\d[\d.]*(?:e[-+]\d+)?")


def recompute(publication, table=None):
    """What the script writes, and what it prints."""
    script = write_script(publication)
    assert "aliquot" not in script, "It must not need Aliquot"
    text = {"predicted": str} if publication.result.classes else None
    with TemporaryDirectory() as folder, chdir(folder), patch.object(sys, "argv", ["script.py"]):
        Path("script.py").write_text(script, encoding="utf-8")
        Path("table.csv").write_bytes("".join(csv_chunks(table or publication.table)).encode())
        with redirect_stdout(io.StringIO()) as printed:
            runpy.run_path("script.py")
        return pd.read_csv("recomputed.csv", dtype=text, keep_default_na=False), printed.getvalue()


def assert_recomputes(table, method="lda", label=None, **fields):
    label = label or ("amount" if METHODS[method].task == "regression" else "kind")
    if fields.get("cv_method") not in ("leave_one_out", "none"):
        fields.setdefault("cv_folds", 3)
    return assert_script_agrees(publish(table, method, label, **fields))


def assert_script_agrees(publication):
    """In every prediction, and in every figure that it prints beside the page's."""
    result, (theirs, printed) = publication.result, recompute(publication)
    # A solver that stops at a tolerance of its own repeats no more closely than that.
    tolerance = 1e-4 if "tol" in result.model.params else 1e-7
    ours = {
        (name or f"fold {each.fold + 1}", (each.rows or [each.row])[0] + 1): each.predicted
        for name, predictions in [
            (None, result.cv.predictions)
            if result.cv
            else ("training", result.training_predictions),
            ("hold-out", result.holdout.predictions if result.holdout else []),
        ]
        for each in predictions
    }
    theirs = theirs.set_index(["fit", "row"])["predicted"].to_dict()
    if result.classes:
        assert theirs == {key: value or "" for key, value in ours.items()}
    else:
        assert theirs == pytest.approx(ours, rel=tolerance)
    lines = [list(map(float, NUMBER.findall(line))) for line in printed.splitlines()]
    assert len(lines) >= 2 * (bool(result.cv) + bool(result.holdout))
    for recomputed, reported in zip(lines[::2], lines[1::2], strict=True):
        assert recomputed == pytest.approx(reported, rel=max(tolerance, 1e-5)), printed
    return result
