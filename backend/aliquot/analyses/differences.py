"""What tells an analysis from the others of its name, or of its method and label."""

import hashlib
import json
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from cachetools import LRUCache, cached
from scipy.cluster.hierarchy import DisjointSet
from sqlalchemy import select
from sqlalchemy.orm import Session
from sqlalchemy.orm.exc import StaleDataError

from aliquot.analyses.models import Analysis, stored_request
from aliquot.chemometrics.descriptive.registry import offers
from aliquot.chemometrics.planning.catalog import catalog
from aliquot.chemometrics.planning.resolution import ignored_fields
from aliquot.chemometrics.schemas.dialog import Choice
from aliquot.chemometrics.schemas.request import AnalysisRequest
from aliquot.errors import listing
from aliquot.field_titles import field_title
from aliquot.jobs.errands import from_stored_json
from aliquot.phrases import as_ranges, count
from aliquot.revisions import Revision

_ALWAYS_SET = {field_title(["method"]), field_title(["label_column"])}
_EXCLUDED = field_title(["exclusions"])
"""Said even where all have it, since it can flatter a score."""
_WITHOUT = {
    field_title(["rows"]): "All rows",
    _EXCLUDED: "No rows excluded",
    field_title(["picked_from"]): "Not picked by a search",
}
"""For titles that make no sense after "Not set"."""


@dataclass(frozen=True)
class _Chosen:
    settings: dict[str, str]
    """Those that are not left to their defaults, by their labels."""
    digest: bytes


def differences(session: Session, experiment_id: str, shown: set[str]) -> dict[str, list[str]]:
    """By id, for at least those `shown`."""
    query = (
        select(Analysis.id, Analysis.name, Analysis.method, Analysis.label_column, Revision.number)
        .join(Revision, Revision.id == Analysis.revision_id)
        .where(Analysis.experiment_id == experiment_id)
        .order_by(Analysis.created_at, Analysis.id)
    )
    analyses = session.execute(query).all()
    # A given name outlives a change of method or label, and so links their groups.
    links = DisjointSet((a.method, a.label_column) for a in analyses)
    first_named: dict[str, object] = {}
    groups: dict[object, dict[str, int]] = defaultdict(dict)
    for a in analyses:
        links.merge(kind := (a.method, a.label_column), first_named.setdefault(a.name, kind))
    for a in analyses:
        groups[links[a.method, a.label_column]][a.id] = a.number
    wanted = (group for group in groups.values() if not shown.isdisjoint(group))
    return dict(pair for group in wanted for pair in _tell_apart(session, group))


def _tell_apart(session: Session, revisions: dict[str, int]) -> Iterator[tuple[str, list[str]]]:
    chosen = {analysis_id: _chosen(session, analysis_id) for analysis_id in revisions}
    titles = dict.fromkeys(title for each in chosen.values() for title in each.settings)
    varying = [t for t in titles if len({each.settings.get(t) for each in chosen.values()}) > 1]
    has_versions, seen = len(set(revisions.values())) > 1, set()
    for analysis_id, own in chosen.items():
        said = [f"{title}: {own.settings[title]}" for title in varying if title in own.settings]
        if varying and not said:
            is_default = own.settings.keys() <= _ALWAYS_SET
            said = ["Default settings"] if is_default else _without(varying)
        if _EXCLUDED in own.settings and _EXCLUDED not in varying:
            said.append(f"{_EXCLUDED}: {own.settings[_EXCLUDED]}")
        if has_versions:
            said.append(f"Table: version {revisions[analysis_id]}")
        if (run := (own.digest, revisions[analysis_id])) in seen:
            said.append("Repeats an earlier one")
        seen.add(run)
        yield analysis_id, said


def _without(titles: list[str]) -> list[str]:
    said = [_WITHOUT[title] for title in titles if title in _WITHOUT]
    others = [title for title in titles if title not in _WITHOUT]
    return [*said, f"Not set: {listing(others, 3)}"] if others else said


@cached(
    LRUCache(5_000), key=lambda session, analysis_id: analysis_id, condition=threading.Condition()
)
def _chosen(session: Session, analysis_id: str) -> _Chosen:
    """A request never changes, and may list a million rows, while the list is asked for often."""
    try:
        return from_stored_json(session, stored_request(analysis_id, "submitted"), _read_chosen)
    except StaleDataError:
        return _Chosen({}, b"")


def _read_chosen(text: bytes) -> _Chosen:
    sent = json.loads(text) | {"unused": {}}
    request = AnalysisRequest.model_validate(sent)
    ignored = ignored_fields(offer, request) if (offer := offers().get(request.method)) else set()
    used = {name: value for name, value in sent.items() if name not in ignored}
    digest = hashlib.sha256(json.dumps(used, sort_keys=True).encode()).digest()
    return _Chosen(dict(_settings(request, ignored)), digest)


def _settings(request: AnalysisRequest, ignored: set[str]) -> Iterator[tuple[str, str]]:
    method = _choice(catalog().methods, request.method)
    yield field_title(["method"]), method.label
    yield from _labelled(method, request.params.items())
    unsaid = {"method", "params", "permutations_suggested", "picked", *ignored}
    for name in request.model_dump(exclude_defaults=True, exclude=unsaid):
        yield field_title([name]), _describe(request, name)


def _describe(request: AnalysisRequest, name: str) -> str:
    match name:
        case "rows":
            return f"{len(set(request.rows or [])):,} ({_ranges(request.rows or [])})"
        case "exclusions":
            rows = [each.row for each in request.exclusions]
            return f"{count(len(rows), 'row')} ({_ranges(rows)})"
        case "features":
            return f"{len(request.features or []):,} ({listing(request.features or [], 3)})"
        case "cv_method":
            return _choice(catalog().cv_methods, request.cv_method).label
        case "scaling":
            return _choice(catalog().scalings, request.scaling).label
        case "preprocessing":
            return " → ".join(
                _with_details(step, _labelled(step, own.model_dump(exclude_defaults=True).items()))
                for own in request.preprocessing
                for step in [_choice(catalog().steps, own.step)]
            )
        case "feature_selection" if selection := request.feature_selection:
            details = [
                _choice(catalog().selection_methods, selection.method).label,
                selection.k and f"keep {_text(selection.k)}",
                selection.n_intervals and f"of {selection.n_intervals} intervals",
                selection.by_sensor and "whole sensors",
                selection.scope == "all_rows" and "once, on all rows",
            ]
            return ", ".join(str(each) for each in details if each)
        case "search" if search := request.search:
            families = search.vary is not None and (listing(search.vary) or "nothing")
            parts = [
                count(len(search.recipes), "recipe") if search.recipes else search.breadth,
                families and f"varying {families}",
                listing(_choice(catalog().methods, each).label for each in search.methods or ()),
                search.n_searches and f"{search.n_searches:,} searches",
            ]
            return "; ".join(str(each) for each in parts if each)
        case "holdout" if holdout := request.holdout:
            if holdout.column:
                return f"{listing(holdout.values, 3)} of {holdout.column}"
            return (
                f"{holdout.fraction:.0%} of the samples" if holdout.fraction else "chosen samples"
            )
    return _text(request.model_dump(include={name}, exclude_defaults=True)[name])


def _choice(choices: Sequence[Choice], name: str | None) -> Choice:
    unknown = Choice(name=str(name), label=str(name), help="")
    return next((each for each in choices if each.name == name), unknown)


def _labelled(choice: Choice, values: Iterable[tuple[str, object]]) -> list[tuple[str, str]]:
    labels = {setting.name: setting.label for setting in choice.settings}
    return [(labels[name], _text(x)) for name, x in values if name in labels and x is not None]


def _with_details(step: Choice, settings: list[tuple[str, str]]) -> str:
    details = ", ".join(f"{label} {text}" for label, text in settings)
    return f"{step.label} ({details})" if details else step.label


def _text(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case int():
            return f"{value:,}"
        case float():
            return f"{value:g}"
        case list():
            return listing(map(_text, value), 6)
        case dict():
            return ", ".join(f"{k.replace('_', ' ')} {_text(x)}" for k, x in value.items()) or "yes"
    return str(value)


def _ranges(rows: list[int]) -> str:
    """As the table numbers them: `1-120, 151`."""
    runs = as_ranges(set(rows)).replace("-", "\N{EN DASH}").split(", ")
    return ", ".join(runs[:4]) + (", …" if runs[4:] else "")
