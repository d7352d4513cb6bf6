"""Further cross-validations of the same model: the leakage check and the feature curve."""

from dataclasses import replace

from aliquot.chemometrics.data.splitting import outer_splits
from aliquot.chemometrics.methods.base import Method
from aliquot.chemometrics.planning.schemes import default_folds, split_units
from aliquot.chemometrics.schemas.request import FeatureSelection
from aliquot.chemometrics.selection.base import default_sizes
from aliquot.chemometrics.validation.study import Study, make_candidates


def variants(study: Study, method: Method) -> dict[str, Study]:
    """By name. One that would repeat the study is the study itself."""
    found = _shortcuts(study) if study.request.leakage_check else {}
    if study.request.feature_curve:
        selection = study.request.feature_selection or FeatureSelection()
        for k in default_sizes(study.material.n_features):
            sized = FeatureSelection(method=selection.method, k=k)
            found[f"best {k}"] = replace(
                _changed(study, feature_selection=sized),
                candidates=make_candidates(method, study.grids, [k], study.shape),
            )
    return {name: study if each.request == study.request else each for name, each in found.items()}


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
    data, request = study.data, study.request
    honest = row_wise = _with_scope(study, "inside_folds")
    if request.cv_method in ("group", "stratified_group", "time_series"):
        # As many folds as before where the classes allow, so that as many rows train each model.
        sizes = data.class_sizes(data.loose_units).values()
        is_stratified = data.classes is not None and min(sizes) >= 2
        most = min(sizes) if is_stratified else sum(sizes)
        row_wise = _changed(
            honest,
            group_column=None,
            cv_method="stratified" if is_stratified else "kfold",
            cv_folds=min(max(2, request.cv_folds or 0), most),
        )
    elif split_units(data.groups, study.splits) and not data.each_class_is_one_sample:
        folds = default_folds(data, "group", request)
        honest = _changed(honest, cv_method="group", cv_folds=folds, cv_repeats=1)
    found = {"honest": honest, "row_folds": row_wise}
    if request.feature_selection is not None:
        found["selection_on_all_rows"] = _with_scope(honest, "all_rows")
    return found
