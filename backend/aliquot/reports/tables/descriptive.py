"""Clusters, the tests of single features, and the classes' fingerprints."""

from collections.abc import Sequence

import numpy as np

from aliquot.chemometrics.arrays import finite_or_none
from aliquot.chemometrics.figures.differences import clearest_first
from aliquot.chemometrics.figures.fingerprint.means import fingerprint_of
from aliquot.chemometrics.figures.trees import clustering_of
from aliquot.chemometrics.schemas.descriptive import FeatureTest, Statistics
from aliquot.reports.publication import Publication
from aliquot.reports.tables.base import Columns, ResultTable, from_columns
from aliquot.reports.tables.samples import identity

MOST_MEANS = 100_000


def clusters(publication: Publication) -> ResultTable | None:
    if (found := clustering_of(publication.subject)) is None:
        return None
    leaves = publication.result.training_predictions
    columns = identity(leaves)
    if publication.request.label_column is not None:
        columns["Label"] = [each.true for each in leaves]
    columns["Cluster"] = found.clusters
    columns["Place in the tree"] = (np.argsort(found.order) + 1).tolist()
    note = "Clusters and places count from the top of the dendrogram."
    return from_columns("Clusters", note, columns)


def merges(publication: Publication) -> ResultTable | None:
    if (found := clustering_of(publication.subject)) is None:
        return None
    rows = [
        [branch, int(left) + 1, int(right) + 1, height, int(size)]
        for branch, (left, right, height, size) in enumerate(found.linkage, len(found.leaves) + 1)
    ]
    note = f"Each merge of the tree. Branches 1 to {len(found.leaves):,} are the lines of Clusters."
    return ResultTable("Merges", note, ["Branch", "Joins", "With", "Distance", "Leaves"], rows)


def _tests(
    found: Statistics, title: str, tests: Sequence[FeatureTest], without: Sequence[str] = ()
) -> ResultTable:
    names = {
        "name": "Feature",
        "n": "n",
        "statistic": found.statistic_name,
        "p_value": "p",
        "q_value": "q",
        "effect_size": found.effect_name,
        "slope": "Slope",
        "difference": "Difference",
        "fold_change": "Fold change",
        "auc": "AUC",
        "higher": "Highest in",
        "lower": "Lowest in",
    }
    cells = {
        names[key]: [getattr(each, key) for each in tests] for key in names if key not in without
    }
    note = f"By {found.test}; q by Benjamini and Hochberg. n counts samples."
    if found.design == "two_classes":
        note += f" Effects are of {found.classes[1]} against {found.classes[0]}."
    elif found.design == "several_classes":
        note += (
            " Fold change and AUC set the highest class against the lowest, which flatters them."
        )
    columns: Columns = {
        name: own for name, own in cells.items() if name in ("p", "q") or set(own) != {None}
    }
    return from_columns(title, note, columns)


def statistics(publication: Publication) -> ResultTable | None:
    if (result := publication.result).kind != "statistics":
        return None
    return _tests(result.statistics, "Feature statistics", result.statistics.features)


def discoveries(publication: Publication) -> ResultTable | None:
    if (result := publication.result).kind != "statistics":
        return None
    best = clearest_first(result.statistics)[: result.statistics.n_discoveries]
    details = "statistic", "difference", "lower"
    return _tests(result.statistics, "Significant features", best, without=details)


def class_means(publication: Publication) -> ResultTable | None:
    prints = fingerprint_of(publication.subject)
    if prints is None or prints.moments.n.size > MOST_MEANS:
        return None
    columns: Columns = {"Feature": prints.features}
    for name, n, means, deviations in zip(
        prints.styles, prints.moments.n, prints.moments.mean, prints.deviations, strict=True
    ):
        columns[f"Mean {name}"] = [finite_or_none(each) for each in means.tolist()]
        columns[f"SD {name}"] = [finite_or_none(each) for each in deviations.tolist()]
        columns[f"n {name}"] = n.astype(int).tolist()
    note = f"Of the preprocessed, unscaled values, over {prints.unit}."
    return from_columns("Class means", note, columns)
