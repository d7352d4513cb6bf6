"""What a search compared."""

from aliquot.chemometrics.methods.registry import METHODS
from aliquot.chemometrics.schemas.search import SearchCandidate
from aliquot.reports.publication import Publication
from aliquot.reports.tables.base import Columns, ResultTable, filled, from_columns, share


def _settings(publication: Publication, candidate: SearchCandidate) -> str:
    return ", ".join(
        f"{publication.parameter_label(name)} {value if isinstance(value, str) else f'{value:.3g}'}"
        for name, value in candidate.params.items()
        if value is not None
    )


def candidates(publication: Publication) -> ResultTable | None:
    result = publication.result
    if (search := result.search) is None:
        return None
    ranked = search.candidates
    score = "Inner balanced accuracy" if result.classes else "Inner RMSE"
    note = (
        f"{search.summary} Near ties go to the simpler. Inner scores rank; they estimate nothing."
    )
    columns: Columns = {
        "Rank": range(1, len(ranked) + 1),
        "Recipe": [each.recipe for each in ranked],
        "Method": [METHODS[each.method].label for each in ranked],
        "Settings": [_settings(publication, each) or None for each in ranked],
        score: [share(each.score) if result.classes else each.score for each in ranked],
        "Folds won": [each.n_wins for each in ranked] if result.cv else None,
    }
    return filled(from_columns("Candidates", note, columns))
