from aliquot.chemometrics.schemas.caveats import Notice
from aliquot.chemometrics.schemas.records import ClassMetrics, Interval, QuantityMetrics
from aliquot.chemometrics.schemas.result import AnalysisResult
from aliquot.schema import Schema


def _figures(metrics: ClassMetrics | QuantityMetrics) -> dict[str, float]:
    return {name: value for name, value in metrics if isinstance(value, int | float)}


class Preliminary(Schema):
    """The cross-validated answer without its p-value. The permutations change nothing in it."""

    headline: str
    summary: str
    pooled: dict[str, float]
    """The single figures of the result's `cv.pooled`."""
    per_sample: dict[str, float] | None
    interval: Interval | None
    baseline: float
    notices: list[Notice]

    @classmethod
    def of(cls, result: AnalysisResult) -> "Preliminary":
        cv = result.cv
        assert cv is not None
        return cls.like(
            result,
            pooled=_figures(cv.pooled),
            per_sample=_figures(cv.per_sample) if cv.per_sample else None,
            interval=cv.interval,
            baseline=cv.baseline,
        )
