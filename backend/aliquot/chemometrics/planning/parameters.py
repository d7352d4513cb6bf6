"""From a request's `params` to the grids that the inner loop searches."""

from collections.abc import Iterator

from aliquot.chemometrics.methods.base import Grids, Offer, Parameter, Relative, Shape, Value
from aliquot.chemometrics.schemas.caveats import Notice
from aliquot.chemometrics.schemas.request import MAX_CANDIDATES, AnalysisRequest, ParamValue
from aliquot.chemometrics.validation.study import Study
from aliquot.errors import InputError, listing
from aliquot.phrases import count

Given = dict[str, ParamValue | list[ParamValue] | None]


def read_grids(method: Offer, given: Given) -> Grids:
    """The values that the request gives, checked and sorted simplest first."""
    parameters = {parameter.name: parameter for parameter in method.parameters}
    grids: Grids = {}
    for name, value in given.items():
        field = f"params.{name}"
        if name not in parameters:
            raise InputError(
                f"{method.label} has no parameter “{name}”. It takes "
                f"{', '.join(parameters) or 'none'}.",
                field,
            )
        if value is None:
            continue
        parameter, values = parameters[name], value if isinstance(value, list) else [value]
        most = MAX_CANDIDATES if parameter.tunable else 1
        if not 1 <= len(values) <= most:
            amount = f"1 to {most} values" if most > 1 else "one value"
            raise InputError(f"{parameter.label} takes {amount}, not {len(values)}.", field)
        checked = {_check_value(parameter, each, field) for each in values}
        numbers = [each for each in checked if not isinstance(each, str)]
        words = [word for word in parameter.choices if word in checked]
        grids[name] = [*sorted(numbers, reverse=parameter.larger_is_simpler), *words]
    return grids


def _check_value(parameter: Parameter, value: ParamValue, field: str) -> ParamValue:
    if value in parameter.choices:
        return value
    allowed = [f"“{word}”" for word in parameter.choices]
    if parameter.minimum is not None and parameter.maximum is not None:
        is_whole = parameter.kind == "integer"
        if (
            not isinstance(value, str)
            and parameter.minimum <= value <= parameter.maximum
            and (value > 0 or not parameter.positive)
            and (value == int(value) or not is_whole)
        ):
            return int(value) if is_whole else value
        start = "above 0 and up" if parameter.positive else f"from {parameter.minimum:g}"
        allowed.insert(0, f"a {'whole ' * is_whole}number {start} to {parameter.maximum:g}")
    raise InputError(f"{parameter.label} must be {' or '.join(allowed)}, not {value}.", field)


def fill_grids(method: Offer, given: Grids, outer: Shape, inner: Shape) -> Grids:
    """With defaults added. A grid is capped by the inner folds, a single value by the outer."""
    defaults = method.default_grids(outer, given)
    if unused := [name for name in given if name not in defaults]:
        raise InputError(f"“{unused[0]}” has no effect with these settings.", f"params.{unused[0]}")
    grids = defaults | given
    labels = {parameter.name: parameter.label for parameter in method.parameters}
    for name in method.limits(outer):
        shape = inner if len(grids[name]) > 1 else outer
        limit = method.limits(shape)[name]
        grids[name] = [each for each in grids[name] if not isinstance(each, int) or each <= limit]
        if not grids[name]:
            rarest = f" ({shape.smallest_class} in the smallest class)" if shape.n_classes else ""
            raise InputError(
                f"{labels[name]} can be at most {limit} here: the smallest training fold has "
                f"{count(shape.n_rows, 'row')}{rarest} and {count(shape.n_features, 'feature')}.",
                f"params.{name}",
            )
    return grids


def unused_values(sent: AnalysisRequest, study: Study) -> Iterator[Notice]:
    """The values of a user's grids that the training folds are too small for."""
    used = study.request
    grids: dict[str, tuple[object, object]] = {
        f"params.{name}": (x, used.params.get(name)) for name, x in sent.params.items()
    }
    if sent.feature_selection and used.feature_selection:
        grids["feature_selection.k"] = sent.feature_selection.k, used.feature_selection.k
    for field, (given, kept) in grids.items():
        if not isinstance(given, list) or kept is None:
            continue
        tried = kept if isinstance(kept, list) else [kept]
        if unused := [each for each in dict.fromkeys(given) if each not in tried]:
            message = (
                f"Not tried: {listing(unused)}. The training folds have too few rows or features "
                f"for that many. Tried: {listing(tried)}."
            )
            yield Notice(code="unused_values", field=field, level="warning", message=message)


def as_params(grids: Grids) -> Given:
    """Grids as a request states them. One that scales with each fold has no fixed values."""
    return {name: _as_param(values) for name, values in grids.items()}


def _as_param(values: list[Value]) -> ParamValue | list[ParamValue] | None:
    fixed = [value for value in values if not isinstance(value, Relative)]
    return (fixed if len(fixed) > 1 else fixed[0]) if fixed else None
