"""Trying a recipe on the very folds that it will meet."""

from aliquot.chemometrics.data.splitting import all_rows, inner_splits
from aliquot.chemometrics.planning.costs import recipe_seconds
from aliquot.chemometrics.validation.study import Material, Study
from aliquot.errors import InputError

FEW_ROWS = 20
"""From more, a step learns much the same in each fold as from all, where it has been tried."""
LONGEST_SECONDS = 0.25


def rehearse_folds(study: Study, material: Material, is_tuned: bool) -> None:
    """Raises what a fold would. Its few rows can fill or correct one in a way that all do not."""
    data, steps = study.data, material.learned_steps
    can_fail = any(step.can_fail and not step.fills_gaps for step in steps)
    if len(data) > FEW_ROWS or not (can_fail and (study.splits or is_tuned)):
        return
    splits = [*study.splits, all_rows(len(data))]
    for outer in [*splits] if is_tuned else []:
        splits += inner_splits(data, study.request, outer, data.y)
    n_affordable = int(LONGEST_SECONDS / recipe_seconds(steps, len(data), material.n_features))
    signals = material.row_recipe.output
    for split in splits[:n_affordable]:
        try:
            recipe = material.learned_on(split)
            if len(split.test):
                recipe.transform(signals.take(split.test))
        except InputError as error:
            message = f"With only the {split.n_train} rows of one training fold: {error}"
            raise InputError(message, "preprocessing") from None
