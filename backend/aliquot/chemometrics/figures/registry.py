"""The figures of an analysis, by name."""

from collections.abc import Callable

from aliquot.chemometrics.figures import (
    calibration,
    differences,
    distances,
    estimates,
    features,
    heat_map,
    latent,
    performance,
    quality,
    scores,
    search,
    trees,
)
from aliquot.chemometrics.figures.description import Figure
from aliquot.chemometrics.figures.fingerprint.views import fingerprint
from aliquot.chemometrics.figures.options import Asked, FigureOptions
from aliquot.chemometrics.figures.subject import Subject
from aliquot.errors import InputError

FIGURES: dict[str, Callable[[Subject, Asked], Figure | None]] = {
    "confusion": performance.confusion,
    "predicted": performance.predicted,
    "residuals": performance.residuals,
    "recovery": calibration.recovery,
    "calibration": calibration.calibration,
    "calibration-residuals": calibration.calibration_residuals,
    "qc-rsd": quality.qc_rsd,
    "drift": quality.drift,
    "roc": performance.roc,
    "permutation": estimates.permutation,
    "permutation-fit": latent.permutation_fit,
    "feature-curve": estimates.feature_curve,
    "search": search.search_map,
    "tuning": estimates.tuning,
    "spectra": features.spectra,
    "scores": scores.scores,
    "new-scores": scores.new_scores,
    "variance": scores.variance,
    "influence": distances.influence,
    "acceptance": distances.acceptance,
    "contributions": features.contributions,
    "loadings": features.loadings,
    "s-plot": latent.s_plot,
    "weights": features.weights,
    "selection": features.selection,
    "dendrogram": trees.dendrogram,
    "clusters": trees.clusters,
    "heat-map": heat_map.heat_map,
    "volcano": differences.volcano,
    "significance": differences.significance,
    "feature": differences.feature,
    "fingerprint": fingerprint,
}
USING_DIAGNOSTICS = {"roc", "influence", "acceptance", "contributions", "loadings"}


def uses_diagnostics(subject: Subject, name: str, options: FigureOptions) -> bool:
    return name in USING_DIAGNOSTICS or (name == "scores" and scores.needs_model(subject, options))


def describe(subject: Subject, name: str, options: FigureOptions | None = None) -> Figure | None:
    """None if the subject has nothing to show in this figure."""
    if name not in FIGURES:
        raise InputError(f"No figure is called “{name}”. There are {', '.join(FIGURES)}.", "name")
    asked = Asked(options or FigureOptions())
    figure = FIGURES[name](subject, asked)
    if figure is None:
        return None
    caption = figure.caption
    if thinned := [each for each in figure.marks if each.kind == "points" and each.drawn_from]:
        caption += (
            f" Drawn are {sum(len(each.x) for each in thinned):,} of the "
            f"{thinned[0].drawn_from:,} points: the outermost, and a random sample of the others."
        )
    return figure.model_copy(update={"controls": asked.controls, "caption": caption})


def alternatives(figure: Figure, option: str) -> list[FigureOptions]:
    """The options that give the same figure with each other value of `option`."""
    return [
        FigureOptions.model_validate({option: value})
        for control in figure.controls
        if control.option == option
        for value in control.values
        if value not in control.chosen
    ]
