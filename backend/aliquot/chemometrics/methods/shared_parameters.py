"""Parameters that several methods have."""

from collections.abc import Mapping

from aliquot.chemometrics.methods.base import Grids, Parameter, Parameters, Value

COMPONENTS = Parameter(
    name="n_components",
    label="Components",
    help="How many latent directions the model may use.",
    kind="integer",
    minimum=1,
    maximum=100,
    tunable=True,
)

TOLERANCE = Parameter(
    name="tol",
    label="Tolerance",
    help="How close to the best fit the iterative solver must come before it stops.",
    kind="number",
    minimum=0,
    maximum=1e30,
    positive=True,
)

SOLVER = Parameter(
    name="solver",
    label="Solver",
    help="Exact finds the best fit. Iterative stops at a tolerance, which is quicker on "
    "large tables but can be far from the best fit on spectra.",
    kind="choice",
    choices=["exact", "iterative"],
)


def stopping(given: Grids, tolerance: Value, is_wanted: bool) -> Grids:
    """The grids that make scikit-learn's own solver fit, if they are asked for or `is_wanted`."""
    grids: Grids = {"solver": given["solver"]} if "solver" in given else {}
    stops = grids["solver"] == ["iterative"] if grids else "tol" in given or is_wanted
    return grids | {"tol": [tolerance]} if stops else grids


def stops_early(settings: Mapping[str, Value]) -> bool:
    """Otherwise a fit is the optimum."""
    return "tol" in settings or settings.get("solver") == "iterative"


def for_library(params: Parameters) -> Parameters:
    return {name: value for name, value in params.items() if name != "solver"}


PENALTY = Parameter(
    name="C",
    label="C",
    help="Larger values follow the training rows more closely.",
    kind="number",
    minimum=0,
    maximum=1e15,
    tunable=True,
    positive=True,
)
