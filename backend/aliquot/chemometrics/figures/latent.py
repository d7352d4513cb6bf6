"""The figures that papers show of PLS-DA and OPLS-DA."""

import numpy as np

from aliquot.chemometrics.figures.description import Figure, FigureAxis, Line, Mark, Points, Style
from aliquot.chemometrics.figures.options import Asked
from aliquot.chemometrics.figures.style import ALERT, PLAIN, nth_style
from aliquot.chemometrics.figures.subject import Subject
from aliquot.chemometrics.schemas.metrics.registry import Q2
from aliquot.phrases import count, figure


def s_plot(subject: Subject, asked: Asked) -> Figure | None:
    result, plot = subject.result, subject.result.score_plot
    if (found := result.model.s_plot) is None or plot is None:
        return None
    predictive = plot.axes[: len(found.covariance)]
    axis = predictive.index(asked.one("x", "Component", predictive))
    x, y, names = found.covariance[axis], found.correlation[axis], result.model.features
    true = np.array([each.true for each in result.training_predictions])
    scores = np.array(plot.coordinates[axis])
    low, *_, high = sorted(2 * np.unique(true).tolist(), key=lambda c: scores[true == c].mean())
    caption = (
        "A point for each feature. Those in the corners are both large and reliable: at the top "
        f"right higher in {high}, at the bottom left in {low}. The furthest at each end is named. "
        "This describes the training rows, and is no test."
    )
    if result.model_request.scaling == "autoscale":
        caption += " Autoscaling puts all features on one line; Pareto scaling gives the S."
    reach = np.abs(y) * np.array(x)
    ends = [at for at, sign in ((reach.argmin(), -1), (reach.argmax(), 1)) if sign * reach[at] > 0]
    hover = [
        f"{name}\nCovariance: {figure(a)}\nCorrelation: {b:z.2f}"
        for name, a, b in zip(names, x, y, strict=True)
    ]
    # Room for a name that is centred over the outermost point.
    half = 1.45 * max(np.abs(x).max(), 1e-300)
    return Figure(
        title="S-plot",
        caption=caption,
        x=FigureAxis(
            title=f"Covariance with {predictive[axis]}", zero="ruled", range=[-half, half]
        ),
        y=FigureAxis(title="Correlation, p(corr)", zero="ruled", range=[-1.05, 1.15]),
        marks=[
            Points(style=PLAIN, x=x, y=y, hover=hover, size=4 if len(x) > 500 else 6),
            Points(
                style=Style(color=ALERT),
                x=[x[at] for at in ends],
                y=[y[at] for at in ends],
                hover=[hover[at] for at in ends],
                labels=[names[at] for at in ends],
            ),
        ],
    )


def permutation_fit(subject: Subject, asked: Asked) -> Figure | None:
    result, test = subject.result, subject.result.permutation
    if test is None or (fit := test.fit) is None or result.cv is None:
        return None
    x, intercepts, marks = np.array(fit.correlation), [], list[Mark]()
    observed = {"R²Y": result.model.r2y or 0, "Q²": result.cv.pooled.q2 or 0}
    for index, (name, real) in enumerate(observed.items()):
        null, style = (fit.r2y, fit.q2)[index], nth_style(index)
        slope = (np.array(null) - real) @ (x - 1) / (np.sum((x - 1) ** 2) or 1)
        intercepts.append(f"{name} {Q2.show(real - slope)}")
        line, text = Style(color=style.color, dash="dash"), f"{name} {Q2.show(real)}"
        hover = [f"True labels: {text}"]
        marks += [
            Line(name=name, style=line, x=[0, 1], y=[real - slope, real], width=1, hover=[]),
            Points(name=name, style=style, x=[1], y=[real], size=11, hover=hover),
            Points(name=name, style=style, x=fit.correlation, y=null, size=5),
        ]
    tuned = ", each tuning its own model" * bool(result.model.tuning)
    return Figure(
        title=f"Permutation test of Q²: p = {fit.q2_p_value:.3g}",
        caption=f"The true labels, at 1, give R²Y {Q2.show(observed['R²Y'])} and Q² "
        f"{Q2.show(observed['Q²'])}; the other points are "
        f"{count(test.n_permutations, 'permutation')}{tuned}. Lines fitted through the true values "
        f"meet the axis at {' and '.join(intercepts)}. R²Y is the fit to the training rows, which "
        "chance can make high; Q² is cross-validated.",
        x=FigureAxis(title="Correlation with the true labels", range=[-0.03, 1.05]),
        y=FigureAxis(title="R²Y and Q²", zero="ruled"),
        marks=marks,
        legend=list(observed),
    )
