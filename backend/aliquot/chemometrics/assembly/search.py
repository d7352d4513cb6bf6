"""What a search found: how its candidates did in the folds, and what its winner's score hides."""

from collections import Counter

from aliquot.chemometrics.methods.registry import METHODS
from aliquot.chemometrics.schemas.caveats import caveats_on, note
from aliquot.chemometrics.schemas.records import ClassMetrics, QuantityMetrics
from aliquot.chemometrics.schemas.result import ValidatedResult
from aliquot.chemometrics.schemas.search import SearchResult
from aliquot.phrases import count, figure, percent


def _score(metrics: ClassMetrics | QuantityMetrics) -> float | None:
    return metrics.balanced_accuracy if isinstance(metrics, ClassMetrics) else metrics.rmse


def add_search(
    result: ValidatedResult, search: SearchResult, alone: ClassMetrics | QuantityMetrics | None
) -> None:
    """`alone` is the winner's record on the folds of the search."""
    winner, folds = search.candidates[0], result.cv.folds if result.cv else []
    wins = Counter((fold.params.get("recipe"), fold.params.get("method")) for fold in folds)
    for each in search.candidates:
        each.n_wins = wins[each.recipe, each.method]
    if result.cv and alone:
        honest, own = _score(result.cv.pooled), _score(alone)
        search.honest_score, search.winner_score = honest, own
        if honest is not None and own is not None:
            search.flattery = own - honest if result.classes else honest - own
    flattery = _flattery(search, len(folds), is_sound=not caveats_on("cv", result.notices))
    search.summary = " ".join(filter(None, [describe_winner(search), flattery]))
    kinds = {METHODS[each.method].score_kind for each in search.candidates if each.n_wins}
    result.search, result.score_kind = search, METHODS[winner.method].score_kind
    if kinds - {result.score_kind}:
        result.score_kind = "score"
        message = (
            "The folds chose different methods, whose class scores are on different scales. "
            "That changes no verdict, but can lower the ROC curves and their AUC."
        )
        result.notices.append(note("mixed_scores", None, message))


def describe_winner(search: SearchResult) -> str:
    winner = search.candidates[0]
    return (
        f"Of {count(len(search.candidates), 'candidate')}, the search on all rows chose "
        f"{METHODS[winner.method].label} ({winner.recipe})."
    )


def _flattery(search: SearchResult, n_folds: int, is_sound: bool) -> str | None:
    winner, honest, alone = search.candidates[0], search.honest_score, search.winner_score
    if honest is None or alone is None or winner.score is None:
        return None
    is_error, scores = search.metric == "rmse", [honest, winner.score, alone]

    def show(score: float) -> str:
        return figure(score) if is_error else percent(score, scores)

    def judge(score: float) -> str:
        gain = honest - score if is_error else score - honest
        if gain <= 0 or show(score) == show(honest):
            # Where the whole search is flattered, so is a winner that equals it.
            return f"{show(score)} ({'no flattery' if is_sound else 'no better'})"
        excess = percent(gain / honest) if is_error else f"{100 * gain:.1f} points"
        return f"{show(score)} ({excess} too good)"

    standing = "which is the figure to report" if is_sound else "subject to this result's warnings"
    return (
        f"That won in {winner.n_wins:,} of {count(n_folds, 'training fold')}. The whole search "
        f"has {'an RMSE' if is_error else 'a balanced accuracy'} of {show(honest)}, {standing}. "
        f"The winner's own score is {judge(winner.score)} in the ranking, and "
        f"{judge(alone)} when it is validated alone on the same folds."
    )
