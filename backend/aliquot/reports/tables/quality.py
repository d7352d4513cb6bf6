"""What quality control found of each feature."""

from aliquot.reports.publication import Publication
from aliquot.reports.tables.base import ResultTable, filled, share, tabulate

FILTERS = {"missing": "missing in the QCs", "blank": "blanks", "rsd": "RSD", None: None}


def features(publication: Publication) -> ResultTable | None:
    if (report := publication.result.quality) is None:
        return None
    table = tabulate(
        "Quality control",
        "Removed features come first, each under the first filter that it failed.",
        sorted(report.features, key=lambda each: each.removed_by is None),
        {
            "Feature": lambda each: each.name,
            "Removed for": lambda each: FILTERS[each.removed_by],
            "QC RSD as measured": lambda each: share(each.raw_rsd),
            "QC RSD as used": lambda each: share(each.rsd),
            "Missing in QCs": lambda each: share(each.missing),
            "QC / blank": lambda each: each.blank_ratio,
        },
    )
    return filled(table)
