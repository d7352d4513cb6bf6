"""The final model, and what it was made from."""

import json

from aliquot.phrases import as_ranges
from aliquot.reports.publication import Publication
from aliquot.reports.tables.base import Cell, Columns, ResultTable, from_columns, share, tabulate

INTERCEPT = "(Intercept)"


def coefficients(publication: Publication) -> ResultTable | None:
    result, model = publication.result, publication.result.model
    if model.coefficients is None or model.intercept is None:
        return None
    names = [f"Coefficient {name}" for name in result.classes or []] or ["Coefficient"]
    columns: Columns = {"Feature": [INTERCEPT, *model.features]}
    if model.positions is not None:
        columns[publication.axis_title] = [None, *model.positions]
    for name, intercept, weights in zip(names, model.intercept, model.coefficients, strict=True):
        columns[name] = [intercept, *weights]
    outcome = "a class's score; the highest wins" if result.classes else "the prediction"
    note = f"Intercept + coefficients · preprocessed, unscaled values = {outcome}."
    return from_columns("Coefficients", note, columns)


def features(publication: Publication) -> ResultTable | None:
    model = publication.result.model
    if not publication.result.has_model:
        return None
    loadings = publication.diagnostics and publication.diagnostics.loadings
    columns: Columns = {"VIP": model.vip, "Importance": model.importances}
    if loadings:
        axes = zip(loadings.axes, loadings.values, strict=True)
        columns |= {f"Loading {axis}": values for axis, values in axes}
    if model.s_plot and (plot := publication.result.score_plot):
        for axis, *values in zip(plot.axes, *dict(model.s_plot).values(), strict=False):
            columns |= {f"Covariance {axis}": values[0], f"Correlation {axis}": values[1]}
    named = {"Feature": model.features} | (
        {publication.axis_title: model.positions} if model.positions else {}
    )
    note = "The features that reach the final model. Loadings are for the scaled features."
    return from_columns("Features", note, {**named, **columns})


def selection(publication: Publication) -> ResultTable | None:
    if (found := publication.result.feature_selection) is None:
        return None
    noun, chosen = found.unit, found.whole or found
    ranks = {name: rank for rank, name in enumerate(chosen.selected, 1)}
    shares = {each.name: each.frequency for each in chosen.frequencies}
    note = f"Every {noun} that the final model or some fold chose."
    note += "" if chosen.stability is None else f" Stability (Nogueira): {chosen.stability:.2f}."
    return tabulate(
        f"Selected {noun}s",
        note,
        ranks | shares,
        {
            noun.capitalize(): str,
            "Rank in the final model": ranks.get,
            "Share of folds": lambda name: share(shares.get(name, 0)) if shares else None,
        },
    )


def tuning(publication: Publication) -> ResultTable | None:
    model = publication.result.model
    columns: Columns = {
        publication.parameter_label(name): [point.params.get(name) for point in model.tuning]
        for name in model.params
    }
    score = "Inner balanced accuracy" if publication.result.classes else "Inner RMSE"
    columns[score] = [point.score for point in model.tuning]
    note = (
        "The inner loop of the final model. These figures choose settings; they estimate nothing."
    )
    return from_columns("Tuning", note, columns)


def variance(publication: Publication) -> ResultTable | None:
    result, plot = publication.result, publication.result.score_plot
    if plot is None:
        return None
    shares = result.explained_variance or plot.explained_variance
    prefix = plot.axes[0].removesuffix("1")
    names = plot.axes + [f"{prefix}{n + 1}" for n in range(len(plot.axes), len(shares))]
    rows: list[list[Cell]] = [
        [names[count - 1], share(each), share(sum(shares[:count]))]
        for count, each in enumerate(shares, 1)
    ]
    of = "between the classes" if plot.kind == "lda" else "of the scaled features"
    header = ["Axis", "Explained", "Cumulative"]
    return ResultTable("Explained variance", f"Shares of the variance {of}.", header, rows)


def notices(publication: Publication) -> ResultTable | None:
    return tabulate(
        "Notices",
        "What a reader should know about this result.",
        sorted(publication.result.notices, key=lambda notice: notice.level != "warning"),
        {"Level": lambda notice: notice.level, "Notice": lambda notice: notice.message},
    )


def provenance(publication: Publication) -> ResultTable | None:
    request, result, table = publication.request, publication.result, publication.table
    used = set(request.features or [])
    listed_elsewhere = {"rows", "features", "exclusions"}
    settings = request.model_dump(exclude=listed_elsewhere, exclude_none=True)
    for drawn in ("samples", "rows"):
        settings.get("holdout", {}).pop(drawn, None)
    held = result.holdout.predictions if result.holdout else []
    facts = {
        "Analysis": publication.name
        + f" (id {publication.analysis_id})" * bool(publication.analysis_id),
        "Computed": f"{publication.finished_at:%Y-%m-%d %H:%M} UTC",
        "Table": f"{publication.experiment_name}, revision {publication.revision_number}",
        "Data credit": publication.credit,
        "Data hash (SHA-256)": result.provenance.data_hash,
        "Selected rows": request.rows and as_ranges(set(request.rows)),
        "Hold-out rows": as_ranges(row for each in held for row in each.rows or [each.row or 0]),
        "Selected columns": as_ranges(i for i, n in enumerate(table.column_names) if n in used),
        "Random seed": str(request.random_state),
        "Versions": ", ".join(map(" ".join, result.provenance.versions.items())),
        "Request": json.dumps(settings, ensure_ascii=False),
    }
    rows = [[name, fact] for name, fact in facts.items() if fact]
    note = "The hash covers the table's names, roles and values, whatever file they came from."
    return ResultTable("Provenance", note, ["Item", "Value"], rows)
