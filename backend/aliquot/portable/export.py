"""Predictions as a table."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from aliquot.chemometrics.schemas.advice import ACTIONS
from aliquot.chemometrics.schemas.prediction import (
    REASONS,
    UNLIKE,
    UNTESTED,
    NewPrediction,
    PredictionResult,
)
from aliquot.chemometrics.schemas.records import describe_votes
from aliquot.tables.output.csv_file import Cell, to_csv

Level = Literal["samples", "rows"]
Columns = dict[str, Callable[[NewPrediction], Cell]]


def prediction_table(result: PredictionResult, level: Level) -> list[list[Cell]]:
    """The header, then a line for each. Rows count from 1, as on the pages."""
    entries = result.samples if level == "samples" else result.rows
    columns: Columns = {
        "sample": lambda each: each.sample,
        "rows": lambda each: " ".join(str(row + 1) for row in each.table_rows),
    }
    if result.task != "exploration":
        columns |= {"verdict": _verdict, "predicted": lambda each: each.predicted}
    if any(each.true is not None for each in entries):
        columns["true"] = lambda each: each.true
    columns |= _details(result, entries) | {
        "in_domain": lambda each: str(each.in_domain).lower(),
        "distance": lambda each: each.distance,
        "reason": lambda each: each.reason and REASONS[each.reason],
        "n_filled": lambda each: each.n_filled,
    }
    occasional: Columns = {
        "analyte": lambda each: each.analyte,
        "remark": lambda each: each.remark,
        "extrapolated": lambda each: each.extrapolated.predicted if each.extrapolated else None,
        "votes": lambda each: describe_votes(each.votes),
        "left_out": lambda each: " ".join(str(row + 1) for row in each.left_out) or None,
        "not_tested": lambda each: each.untested and UNTESTED[each.untested],
        "file": lambda each: each.file,
    }
    for name, read in occasional.items():
        if any(read(each) is not None for each in entries):
            columns[name] = read
    lines: list[list[Cell]] = [[read(each) for read in columns.values()] for each in entries]
    if level == "rows" or not result.advice:
        return [list(columns), *lines]
    has_limits = any(each.limits for each in result.advice)
    for line, advice in zip(lines, result.advice, strict=True):
        line += [ACTIONS[advice.action], advice.reason or None]
        line += [advice.limits, advice.conformity] * has_limits
    return [[*columns, "advice", "advice_reason", *["limits", "conformity"] * has_limits], *lines]


def _verdict(entry: NewPrediction) -> Cell:
    if not entry.in_domain:
        return UNLIKE
    return "no class" if entry.predicted is None else entry.predicted


def _inside_domain(read: Callable[[NewPrediction], Cell], entry: NewPrediction) -> Cell:
    """Errors were measured on samples like the training ones, and say nothing about others."""
    return read(entry) if entry.in_domain else None


def _details(result: PredictionResult, entries: list[NewPrediction]) -> Columns:
    if result.task == "regression":
        errors: Columns = {
            "expected_error": lambda each: each.expected_error,
            "low_95": lambda each: each.interval.low if each.interval else None,
            "high_95": lambda each: each.interval.high if each.interval else None,
        }
        return {name: partial(_inside_domain, read) for name, read in errors.items()}

    def score(code: int) -> Callable[[NewPrediction], Cell]:
        return lambda each: each.scores[code] if each.scores else None

    classes = result.classes or [] if result.task == "classification" else []
    columns: Columns = {f"{result.score_kind} {name}": score(i) for i, name in enumerate(classes)}
    if any(each.accepted is not None for each in entries):
        columns["accepted"] = lambda each: "; ".join(each.accepted or [])
    return columns


def prediction_csv(result: PredictionResult, level: Level) -> str:
    return to_csv(prediction_table(result, level))
