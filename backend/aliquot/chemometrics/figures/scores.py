"""Rows on a model's axes, and the variance along each."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from aliquot.chemometrics.arrays import Floats, Ragged
from aliquot.chemometrics.data.rows import unlabelled_rows
from aliquot.chemometrics.execution.projection import ELLIPSE_RADIUS
from aliquot.chemometrics.figures.biplot import rays
from aliquot.chemometrics.figures.colouring import Recoloured, recoloured, with_controls
from aliquot.chemometrics.figures.description import (
    Bars,
    Figure,
    FigureAxis,
    Labels,
    Line,
    Mark,
    Points,
    Style,
    categories,
)
from aliquot.chemometrics.figures.options import Asked, FigureOptions
from aliquot.chemometrics.figures.points import (
    MOST_LISTED_CLASSES,
    NO_LABEL,
    class_legend,
    hover,
    label_scale,
    row_points,
    show_label,
)
from aliquot.chemometrics.figures.style import COLORS, HIGHLIGHT, NEUTRAL, PLAIN
from aliquot.chemometrics.figures.subject import Subject
from aliquot.chemometrics.schemas.prediction import UNLIKE, NewPrediction
from aliquot.chemometrics.schemas.result import ScorePlot
from aliquot.chemometrics.schemas.rows import Predictions
from aliquot.phrases import percent

FITTED = (
    "The axes were fitted to these very rows and their labels, so they look better ordered than "
    "new samples will."
)
TRAINING = {
    "lda": f"Training data on the final model's discriminant axes. {FITTED}",
    "pls": f"Training data on the final model's latent variables. {FITTED}",
    "pca": "Training data on the principal components of the features that reach the model.",
}
OUT_OF_FOLD = (
    "Each row as placed by the model of the fold that held it out, turned onto the final axes by "
    "that fold's training rows alone. This is how new samples will scatter."
)
ONLY_COLOURS = " The label only colours them."
NAMES = {"none": "No names", "classes": "Class names", "samples": "Sample names"}


def scores(subject: Subject, asked: Asked) -> Figure | None:
    result = subject.result
    if (plot := result.score_plot) is None:
        return None
    points = result.training_predictions
    title, caption = "Scores of the training data", TRAINING[plot.kind]
    if asked.options.out_of_fold:
        if (folds := subject.out_of_fold) is None:
            return None
        plot, (points, note) = folds.scores, subject.held_out(folds)
        title, caption = "Out-of-fold scores", OUT_OF_FOLD + note
    elif result.task == "exploration":
        title = "Scores"
        caption = "The preprocessed rows on their principal components."
        caption += ONLY_COLOURS * bool(subject.label)
    if not asked.options.out_of_fold:
        plot, points, note = _with_unlabelled(subject, asked, plot, points)
        caption += note
    coloured, points = recoloured(subject, asked, points)
    if coloured is not subject:
        caption = caption.removesuffix(ONLY_COLOURS) + f" Coloured by “{coloured.label}”."
    elif result.task == "exploration":
        coloured, points = with_controls(subject, points)
    offers_biplot = not asked.options.out_of_fold
    return _score_figure(coloured, asked, plot, points, title, caption, (), offers_biplot)


def needs_model(subject: Subject, options: FigureOptions) -> bool:
    """Whether the score plot draws on the diagnostics."""
    result = subject.result
    if options.out_of_fold or result.score_plot is None:
        return False
    is_supervised = result.task != "exploration" and options.unlabelled is not False
    return bool(
        options.biplot or (is_supervised and len(unlabelled_rows(subject.table, result.request)))
    )


def _with_unlabelled(
    subject: Subject, asked: Asked, plot: ScorePlot, points: Predictions
) -> tuple[ScorePlot, Predictions, str]:
    result = subject.result
    if result.task == "exploration" or not len(unlabelled_rows(subject.table, result.request)):
        return plot, points, ""
    is_wanted = asked.whether("unlabelled", "Rows with no label", True)
    if not (found := is_wanted and subject.diagnostics and subject.diagnostics.unlabelled):
        return plot, points, ""
    if found.refusal:
        return plot, points, f" The rows with no label cannot be placed. {found.refusal}"
    labels = np.append(points.true_labels, np.full(len(found.rows), None))
    rows = Ragged.of([*points.rows, *found.rows])
    points = Predictions.placed(rows, points.names() + found.samples, labels)
    joined = [a + b for a, b in zip(plot.coordinates, found.coordinates, strict=True)]
    note = f" Rows with no “{subject.label}” trained nothing, and are placed as new samples are."
    return plot.model_copy(update={"coordinates": joined}), points, note


def new_scores(subject: Subject, asked: Asked) -> Figure | None:
    result, new = subject.result, subject.prediction
    if result.score_plot is None or new is None:
        return None
    unit = asked.one("unit", "List by", {"sample": "Samples", "row": "Rows"}, kind="switch")
    colours = ", in the colour of the predicted class" * (result.task == "classification")
    caption = (
        f"The training data, with the new {unit}s as outlined stars{colours}. An outlined pink "
        f"cross is {UNLIKE}, perhaps in a direction that this plot does not show."
    )
    entries = [each for each in (new.rows if unit == "row" else new.samples) if each.coordinates]
    title, points = "New samples on the score plot", result.training_predictions
    return _score_figure(subject, asked, result.score_plot, points, title, caption, entries)


def _chosen_axes(asked: Asked, names: list[str]) -> list[int]:
    if len(names) <= 2:
        return list(range(len(names)))
    n = int(asked.one("dimensions", "Dimensions", {"2": "2-D", "3": "3-D"}, kind="switch"))
    return [
        names.index(asked.one(option, f"{option.upper()} axis", names, default))
        for option, default in zip("xyz"[:n], names, strict=False)
    ]


def _score_figure(
    subject: Subject,
    asked: Asked,
    plot: ScorePlot,
    points: Predictions,
    title: str,
    caption: str,
    new: Sequence[NewPrediction] = (),
    offers_biplot: bool = False,
) -> Figure:
    chosen, styles = _chosen_axes(asked, plot.axes), subject.styles
    axes = [
        FigureAxis(title=f"{plot.axes[k]} ({percent(plot.explained_variance[k])})", zero="ruled")
        for k in chosen
    ]
    labels = points.true_labels
    places = np.array([plot.coordinates[k] for k in chosen])
    new_places = np.array([each.coordinates for each in new]).reshape(-1, len(plot.axes)).T[chosen]
    if len(chosen) == 1:
        # A line of points for each class, and a last one for what is new.
        has_rest = bool(styles) and None in labels
        lines = [*(styles or [""]), *[NO_LABEL] * has_rest, *["New"] * bool(new)]
        line_of: dict[object, int] = {name: line for line, name in enumerate(styles)}
        places = _on_lines(places, [line_of.get(each, len(styles)) for each in labels])
        new_places = _on_lines(new_places, [len(lines) - 1] * len(new))
        axes.append(
            categories(subject.label if styles else "", lines, reversed=True, of_classes=True)
        )
        caption += " Points are spread vertically only to tell them apart."

    is_listed, outlines = len(styles) <= MOST_LISTED_CLASSES, []
    sizes = Counter(labels.tolist())
    outlined = [name for name in styles if sizes[name] >= 3]
    if len(chosen) == 2 and outlined and asked.whether("ellipses", "Ellipses", is_listed):
        outlines = [_outline(name, places[:, labels == name], styles[name]) for name in outlined]
        caption += " An ellipse holds about 95% of its class's rows."
    features: list[Mark] = []
    if offers_biplot and len(chosen) > 1 and asked.whether("biplot", "Biplot", False):
        features, note = rays(subject, chosen, places)
        caption += note
    offered = {key: text for key, text in NAMES.items() if styles or key != "classes"}
    repeats_colors = is_listed and len(styles) > len(COLORS)
    names = asked.one("names", "Names on the plot", offered, "classes" if repeats_colors else None)
    scale = label_scale(subject, points)
    marks = row_points(subject, points, places, shaded=bool(scale), named=names == "samples")
    written = _class_names(subject, points, places) if names == "classes" else ()
    return Figure(
        title=title,
        caption=caption,
        **dict(zip("xyz", axes, strict=False)),
        marks=[*outlines, *marks, *features, *written, *_new_points(subject, new, new_places)],
        legend=class_legend(subject, marks),
        legend_title=subject.label if styles and isinstance(subject, Recoloured) else None,
        color_scale=scale,
    )


def _on_lines(places: Floats, lines: list[int]) -> Floats:
    """Steps of the golden ratio spread neighbours evenly, and alike at every visit."""
    return np.vstack([places, lines + (np.arange(len(lines)) * 0.618034 % 1 - 0.5) / 2])


def _outline(name: str, places: Floats, style: Style) -> Line:
    variances, directions = np.linalg.eigh(np.cov(places))
    angles = np.linspace(0, 2 * np.pi, 73)
    circle = ELLIPSE_RADIUS * np.array([np.cos(angles), np.sin(angles)])
    x, y = directions * np.sqrt(variances.clip(0)) @ circle + places.mean(axis=1)[:, None]
    solid = Style(color=style.color)
    return Line(name=name, style=solid, x=x.tolist(), y=y.tolist(), width=1, filled=True, hover=[])


def _class_names(subject: Subject, points: Predictions, places: Floats) -> Iterator[Labels]:
    """Each above its class's highest point, but for names that would cover an earlier one."""
    order = places[-1].argsort()
    tops = dict(zip(points.true_labels[order].tolist(), order.tolist(), strict=True))
    letter, line = np.ptp(places[0]) / 110, np.ptp(places[-1]) / 25
    written: list[tuple[float, float, int]] = []
    for name, style in subject.styles.items():
        if name not in tops:
            continue
        place = places[:, tops[name]].tolist()
        if not any(
            abs(y - place[-1]) < line and abs(x - place[0]) < letter * (1 + (len(name) + n) / 2)
            for x, y, n in written
        ):
            written.append((place[0], place[-1], len(name)))
            at = {axis: [value] for axis, value in zip("xyz", place, strict=False)}
            yield Labels(name=name, style=style, texts=[name], **at)


def _new_points(subject: Subject, new: Sequence[NewPrediction], places: Floats) -> Iterator[Points]:
    color_of: dict[object, str] = {name: style.color for name, style in subject.styles.items()}
    groups, hovers = defaultdict(list), []
    for index, each in enumerate(new):
        color = color_of.get(each.predicted, HIGHLIGHT) if each.in_domain else HIGHLIGHT
        groups[color, "hexagram" if each.in_domain else "x"].append(index)
        if not each.in_domain:
            verdict = UNLIKE.capitalize()
        elif subject.result.task == "exploration":
            verdict = "Like the training samples"
        else:
            verdict = f"Predicted: {show_label(each.predicted)}"
        hovers.append(f"{hover(each)}\n{verdict}")
    for (color, marker), members in groups.items():
        yield Points(
            style=Style(color=color, marker=marker),
            **dict(zip("xyz", places[:, members].tolist(), strict=False)),
            hover=[hovers[index] for index in members],
            size=14,
            outlined=True,
        )


def variance(subject: Subject, asked: Asked) -> Figure | None:
    if (plot := subject.result.score_plot) is None or len(plot.axes) < 2:
        return None
    shares = subject.result.explained_variance or plot.explained_variance
    x, cumulative = list(range(1, len(shares) + 1)), np.cumsum(shares).tolist()
    of_classes = plot.kind == "lda"
    return Figure(
        title="Explained variance",
        caption="How much of the separation between classes lies along each discriminant axis."
        if of_classes
        else "How much of the variance of the preprocessed features each component holds.",
        x=FigureAxis(title="Discriminant axis" if of_classes else "Component", format="integer"),
        y=FigureAxis(title="Explained variance", format="percent", range=[0, 1.03]),
        marks=[
            Bars(name="Each", style=PLAIN, x=x, y=shares),
            Line(name="Cumulative", style=Style(color=NEUTRAL), x=x, y=cumulative, marked=True),
        ],
        legend=["Each", "Cumulative"],
    )
