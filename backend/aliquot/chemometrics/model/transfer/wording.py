"""A transfer in plain sentences."""

from aliquot.chemometrics.model.stored import Card
from aliquot.chemometrics.schemas.caveats import Notice, warn
from aliquot.chemometrics.schemas.transfer import USUAL_STANDARDS, Setting, TransferSummary
from aliquot.errors import listing
from aliquot.phrases import count, figure

ENOUGH_STANDARDS = 10
TIMES_WORSE = 2.5
MOST_MISASSIGNED = 0.25


def describe(summary: TransferSummary) -> str:
    n, before, after = summary.n_standards, summary.before, summary.after
    setting = Setting(method=summary.method, window=summary.window, penalty=summary.penalty)
    how = f"{'with' if summary.method == 'none' else 'by'} {setting.label}"
    basis = "measured on both instruments" if summary.is_paired else "with reference values"
    other = "the original instrument's answers"
    if summary.measure == "misassigned":
        wrong = "wrongly assigned" if summary.against == "reference" else f"unlike {other}"
        change = f"Standards {wrong}: {round(n * before)} before, and {round(n * after)} after"
    else:
        what = "Their error" if summary.against == "reference" else f"Their difference from {other}"
        what = f"{what} (RMSE)" if summary.measure == "rmse" else "Their distance between the two"
        change = f"{what} was {figure(before)} before, and is {figure(after)} after"
    error = summary.expected_error
    return (
        f"Transferred from {summary.source} {how}, using {count(n, 'standard')} {basis}. "
        f"{change}, with each left out of its own correction."
    ) + (f" Expect an error of about {figure(error)} in new samples." if error else "")


def about_suspects(names: list[str], are_kept: bool) -> Notice:
    action = "Kept as asked, though far" if are_kept else "Left out of the transfer, as far"
    message = (
        f"{action} from what the other standards lead to expect: {listing(names)}. Check the "
        "name, the reference value and the measurement of each."
    )
    return warn("suspects", "file", message)


def doubts(summary: TransferSummary, original: Card) -> list[Notice]:
    found, errors = {}, original.mean_errors
    if summary.n_standards < ENOUGH_STANDARDS:
        found["few_standards"] = (
            f"With only {summary.n_standards} standards, the correction, its error and the new "
            f"domain are rough. About {USUAL_STANDARDS} are best."
        )
    advice = (
        "Check the standards' names and reference values. If they are right, the new instrument "
        "needs a model of its own."
    )
    if errors and (summary.expected_error or 0) > TIMES_WORSE * errors[0]:
        found["poor_transfer"] = (
            f"The error stays far above the original instrument's {figure(errors[0])}. {advice}"
        )
    elif summary.measure == "misassigned" and summary.after > MOST_MISASSIGNED:
        found["poor_transfer"] = f"Many standards are still misassigned. {advice}"
    elif summary.measure == "distance" and summary.after > 1:
        found["poor_transfer"] = f"The instruments still differ more than the samples do. {advice}"
    return [warn(code, None, message) for code, message in found.items()]
