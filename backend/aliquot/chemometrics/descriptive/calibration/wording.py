"""A calibration in words: the answer, what was counted, what to doubt, and the methods text."""

from collections.abc import Iterator

from aliquot.chemometrics.descriptive.calibration.fitting import is_bent, scatter_ratio
from aliquot.chemometrics.descriptive.calibration.limits import FEWEST_BLANKS, PRECISION, Bands
from aliquot.chemometrics.descriptive.calibration.shapes import SHAPES
from aliquot.chemometrics.schemas.caveats import Notice, note, warn
from aliquot.chemometrics.schemas.curves import FittedCurve, ReadBack
from aliquot.errors import listing
from aliquot.phrases import count, figure


def headline(curves: list[FittedCurve]) -> str:
    if curves[1:]:
        return count(len(curves), "calibration curve")
    if limit := curves[0].detection_limit:
        return f"Detection limit {figure(limit)}"
    return f"R² {curves[0].r2:.4f}" if curves[0].responds else "No clear response"


def counted(curves: list[FittedCurve]) -> str:
    standards = {tuple(each.rows): each for curve in curves for each in curve.standards}
    n_rows = sum(map(len, standards))
    n_blanks = sum(not e.concentration for e in standards.values())
    made = count(len(standards) - n_blanks, "standard")
    made += f" and {count(n_blanks, 'blank')}" * bool(n_blanks)
    if n_rows == len(standards):
        return f"Each row was counted as one standard, prepared on its own: {made}."
    return (
        "The replicates of a sample were averaged and counted as one standard: "
        f"{count(n_rows, 'row')} made {made}."
    )


def summary(curves: list[FittedCurve], unknowns: list[ReadBack]) -> str:
    first, limits = curves[0], [each for each in curves if each.detection_limit]
    if curves[1:]:
        text = f"Each of {len(curves):,} analytes has its own curve, {SHAPES[first.model].name}."
    elif first.responds:
        text = (
            f"{first.signal_name} = {first.equation}, for c from {first.lowest:g} to "
            f"{first.highest:g} (R² {first.r2:.4f})."
        )
    else:
        text = f"{first.signal_name} does not clearly follow the concentration."
    if limits:
        name = next(each.name for each in limits[0].limits if each.key == "detection_limit")
        values = (
            figure(each.detection_limit or 0) + f" for {each.analyte}" * (len(curves) > 1)
            for each in limits
        )
        text += f" {name}, at a risk of {100 * first.alpha:g}%: {listing(values)}."
    if not curves[1:] and first.quantification_limit:
        text += f" Quantification limit: {figure(first.quantification_limit)}."
    if not curves[1:] and limits and (ratio := scatter_ratio(first)):
        text += (
            f" These limits are probably too high: the top standards scatter {ratio:,.0f} times as "
            "much as the lowest."
        )
    text += f" {counted(curves)}"
    if unknowns:
        n_read = sum(each.concentration is not None for each in unknowns)
        text += f" Unknowns within the calibrated range: {n_read:,} of {len(unknowns):,}."
    return text


def _doubts(curve: FittedCurve) -> Iterator[tuple[str, str]]:
    if not curve.responds:
        yield (
            "no_response",
            "The signal does not clearly follow the concentration, so there are no limits and "
            "nothing is read back",
        )
        return
    if not curve.residual_sd:
        yield "no_scatter", "The standards lie exactly on the curve, so it gives no limits"
    if is_bent(curve):
        yield (
            "bent_line",
            "The standards bend away from a line (Mandel's test, p < 0.01), which distorts the "
            "limits and readings. Try the logistic, or leave out the highest standards",
        )
    if scatter_ratio(curve):
        yield (
            "unequal_scatter",
            "The highest standards scatter far more than the lowest (F test, p < 0.01), so the "
            "limits are too high and the intervals at the top too narrow. For the limits, leave "
            "out the highest standards",
        )
    if curve.midpoint and not curve.lowest <= curve.midpoint <= curve.highest:
        yield (
            "no_plateau",
            "The midpoint lies outside the standards, so it and the far plateau are guesses",
        )
    if curve.decision_limit and curve.lowest > 10 * curve.decision_limit:
        yield (
            "limits_extrapolated",
            "The lowest standard is over ten times the decision limit, so the limits are "
            "extrapolated. Measure standards near them",
        )
    if curve.critical_signal is not None:
        blanks = (each.signal for each in curve.standards if not each.concentration)
        direction = Bands(curve).direction
        n_past = sum(direction * (each - curve.critical_signal) > 0 for each in blanks)
        if n_past > 3 * curve.alpha * curve.n_blanks:
            yield (
                "blanks_detected",
                "Some blanks read above the decision limit, so the limits from the curve are too "
                "low. Go by those from the blanks",
            )


def curve_notices(curves: list[FittedCurve]) -> Iterator[Notice]:
    found: dict[tuple[str, str], list[str]] = {}
    for curve in curves:
        for doubt in _doubts(curve):
            found.setdefault(doubt, []).append(curve.analyte or "")
    for (code, message), analytes in found.items():
        yield warn(code, "params", f"{listing(analytes)}: " * (len(curves) > 1) + f"{message}.")
    if any(0 < each.n_blanks < FEWEST_BLANKS for each in curves):
        message = f"Limits from the blanks need {FEWEST_BLANKS} blanks, not counting replicates."
        yield note("few_blanks", "label_column", message)


def paragraph(curves: list[FittedCurve], label: str | None, has_unknowns: bool) -> Iterator[str]:
    first, is_line = curves[0], curves[0].model == "linear"
    signal = f"“{first.signal_name}”"
    if first.origin:
        signal = f"the Euclidean distance of {len(first.origin):,} features from the blank"
    yield counted(curves)
    yield (
        f"{'For each analyte, t' if curves[1:] else 'T'}he signal, {signal}, was fitted against "
        f"“{label}” with {SHAPES[first.model].name} by unweighted least squares"
        f"{', without the blanks' * (is_line and first.n_blanks > 0)}."
    )
    source = (
        "the calibration method of DIN 32645 (ISO 11843)"
        if is_line
        else "the curve's prediction band, by the delta method"
    )
    yield (
        f"The decision, detection and quantification limits follow from {source}, with "
        f"\N{GREEK SMALL LETTER ALPHA} = β = {first.alpha:g} and k = {PRECISION}, for one sample "
        "measured as the standards were."
    )
    if has_unknowns:
        yield (
            f"Unknowns were read off the curve with {100 * (1 - first.alpha):g}% intervals, within "
            "the range of the standards only."
        )
