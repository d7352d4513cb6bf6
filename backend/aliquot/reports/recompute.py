"""The exported script's own functions. It gets their source."""

from typing import Any

import numpy as np
import pandas as pd

from aliquot.chemometrics.arrays import Estimator, Floats, Indices


def numbers(ranges: str) -> Indices:
    """The text "1-3, 7" as the positions 0, 1, 2 and 6."""
    ends = [each.split("-") for each in ranges.split(",")]
    return np.concatenate([np.arange(int(each[0]) - 1, int(each[-1])) for each in ends])


def class_scores(model: Estimator, X: Floats) -> dict[str, Floats]:
    """For each class that the model knows, how strongly it speaks for each row."""
    has_probabilities = hasattr(model, "predict_proba")
    scores = model.predict_proba(X) if has_probabilities else model.decision_function(X)
    scores = np.outer(scores, [-0.5, 0.5]) if scores.ndim == 1 else scores
    scores = np.where(np.isfinite(scores), scores, np.nan)
    return {f"score {code}": each for code, each in zip(model.classes_, scores.T, strict=True)}


def majority(replicates: pd.DataFrame) -> Any:
    """The class that most replicates got. A tie goes to the higher mean score."""
    leaders = sorted(replicates["predicted"].mode(), key=lambda code: (code < 0, code))
    scores = replicates.filter(like="score ").mean().dropna().round(12)
    return max(leaders, key=lambda code: scores.get(f"score {code}", -np.inf))


def class_figures(results: pd.DataFrame, unit: str) -> str:
    """Each row or sample counts once, however often cross-validation was repeated."""
    groups = results.groupby(["repeat", unit])
    verdicts = groups.apply(majority) if unit == "sample" else groups["predicted"].first()
    accuracy = (verdicts == groups["true"].first()).mean()
    return f"{accuracy:.1%} of {results[unit].nunique()} {unit}s correct"


def quantity_figures(results: pd.DataFrame, unit: str) -> str:
    """A sample's prediction is the mean of its replicates'. Repeats are averaged last."""
    means = results.groupby(["repeat", unit])[["true", "predicted"]].mean()
    errors = ((means["predicted"] - means["true"]) ** 2).groupby("repeat").mean()
    text = f"RMSE {np.sqrt(errors).mean():.6g} on {results[unit].nunique()} {unit}s"
    if means["true"].nunique() == 1:
        return text
    return f"{text}, Q2 {1 - errors.mean() / np.var(means['true'].to_numpy()):.3f}"
