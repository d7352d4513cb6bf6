"""Further cross-validations of the same model: the leakage check and the feature curve."""

from dataclasses import replace

from aliquot.chemometrics.arrays import count_distinct
from aliquot.chemometrics.data.splitting import ROW_WISE, outer_splits
from aliquot.chemometrics.methods.base import Method
from aliquot.chemometrics.planning.flaws import split_units
from aliquot.chemometrics.planning.schemes import can_run, choose_scheme
from aliquot.chemometrics.planning.selecting import fitting_sizes
from aliquot.chemometrics.selection.base import default_sizes
from aliquot.chemometrics.selection.registry import find_selector
from aliquot.chemometrics.validation.study import Material, Study, make_candidates

MOST_IN_TURN = 50
"""A selector that adds one after another is followed this far, and then to all features."""


def variants(study: Study, method: Method) -> dict[str, Study]:
    """By name. One that would repeat the study is the study itself."""
    found = _shortcuts(study) if study.request.leakage_check else {}
    found |= {curve_run(k): each for k, each in study.once(curve_studies, method).items()}
    return {name: study if each.request == study.request else each for name, each in found.items()}


def curve_run(k: int) -> str:
    return f"best {k}"


def curve_studies(study: Study, method: Method) -> dict[int, Study]:
    """By the number of features, sensors or intervals that each keeps."""
    if (selection := study.request.curve_selection) is None:
        return {}
    units, found = study.material.units(selection), {}
    in_turn = find_selector(selection.method).knows_units
    for k in fitting_sizes(method, default_sizes(len(units)), units, study.shape.n_rows):
        if in_turn and MOST_IN_TURN < k < len(units):
            continue
        size = None if in_turn and k == len(units) else k
        sized = selection.model_copy(update={"k": k, "scope": "inside_folds"}) if size else None
        found[k] = replace(
            _changed(study, feature_selection=sized),
            candidates=make_candidates(method, study.grids, [size], study.shape, units),
            shape=replace(study.shape, n_features=units.most_features(k)),
        )
    return found


def _changed(study: Study, **changes: object) -> Study:
    request = study.request.model_copy(update=changes)
    if "cv_method" not in changes:
        return replace(study, request=request)
    return replace(study, request=request, splits=outer_splits(study.data, request, study.data.y))


def _with_scope(study: Study, scope: str) -> Study:
    selection = study.request.feature_selection
    scoped = selection and selection.model_copy(update={"scope": scope})
    return _changed(study, feature_selection=scoped)


def _shortcuts(study: Study) -> dict[str, Study]:
    """The honest way, and each shortcut through which something could leak."""
    data, request = study.data, study.request
    chosen = _with_scope(study, "inside_folds")
    found = {"honest": _by_whole_samples(chosen)}
    if found["honest"] is not chosen:
        found["row_folds" if request.cv_method in ROW_WISE else "group_folds"] = chosen
    if request.cv_method not in ROW_WISE and (
        request.cv_method == "time_series" or data.n_groups < count_distinct(data.loose_units)
    ):
        # As many folds as before where the classes allow, so that as many rows train each model.
        sizes = data.class_sizes(data.loose_units).values()
        is_stratified = data.classes is not None and min(sizes) >= 2
        most = min(sizes) if is_stratified else sum(sizes)
        found["row_folds"] = _changed(
            chosen,
            group_column=None,
            cv_method="stratified" if is_stratified else "kfold",
            cv_folds=min(max(2, found["honest"].n_folds), most),
        )
    if request.feature_selection is not None:
        found["selection_on_all_rows"] = _with_scope(found["honest"], "all_rows")
    return found


def _by_whole_samples(study: Study) -> Study:
    """With the default folds of whole samples, if its own put a sample on both sides."""
    data, request = study.data, study.request
    if data.each_class_is_one_sample or request.cv_method == "time_series":
        return study
    if not split_units(data.twins, study.splits):
        return study
    data = replace(data, groups=data.twins)
    plain = {"group_column": None, "cv_method": None, "cv_folds": None, "cv_repeats": 1}
    request = request.model_copy(update=plain)
    request.cv_method, request.cv_folds = choose_scheme(data, request)
    if not can_run(data, request):
        return study
    material = Material(data, request.preprocessing)
    splits = outer_splits(data, request, data.y)
    return replace(study, request=request, material=material, splits=splits)
