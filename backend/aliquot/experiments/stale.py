"""Options outlive columns and plates: a file is removed, or read under another header."""

from collections.abc import Collection
from dataclasses import replace

from aliquot.errors import InputError, NoSuchColumn, NoSuchPlates, listing
from aliquot.experiments.drafts import Draft
from aliquot.tables.infer.derived import inputs
from aliquot.tables.infer.groupings import columns_of
from aliquot.tables.infer.samples import requested_sample
from aliquot.tables.notes import quoted, warning
from aliquot.tables.options import Grouping, ImportOptions


def without_stale_options(draft: Draft) -> Draft:
    """Forgets what was said of all that the table had and has lost. A typo is still refused."""
    forgotten: set[str] = set()
    try:
        missing = _missing_columns(draft)
    except InputError as refusal:
        error = refusal.__cause__ or refusal
        if not isinstance(error, NoSuchPlates) or not error.names <= draft.former_plates:
            raise
        draft = _without_plates(draft, error.names)
        missing = _missing_columns(draft)
    while gone := (missing & draft.former_columns) - forgotten:
        for rule in draft.options.derived:
            if gone.intersection(inputs(rule)):
                gone |= {rule.name}
        forgotten |= gone
        files = [
            replace(file, options=file.options.model_copy(update={"on": None}))
            if file.options and file.options.on in gone
            else file
            for file in draft.files
        ]
        message = "No longer in the table, so what was set for them is dropped"
        note = warning("stale_options", f"{message}: {listing(map(quoted, sorted(forgotten)))}.")
        remarks = [*(each for each in draft.remarks if each.code != note.code), note]
        draft = replace(draft, options=_without(draft.options, gone), files=files, remarks=remarks)
        missing = _missing_columns(draft)
    return draft


def _without_plates(draft: Draft, gone: set[str]) -> Draft:
    """A series needs its first plate, which is its time zero, and one more."""
    plate = draft.options.plate
    assert plate is not None
    started = (each for each in plate.series or () if not gone.intersection(each[:1]))
    shortened = ([name for name in each if name not in gone] for each in started)
    plate = plate.model_copy(update={"series": [each for each in shortened if len(each) > 1]})
    note = warning(
        "stale_series",
        f"No longer among the plates, so in no series: {listing(map(quoted, sorted(gone)))}. "
        "What is left of a series without its first plate, or of a pair, counts as single plates.",
    )
    options = draft.options.model_copy(update={"plate": plate})
    return replace(draft, options=options, remarks=[*draft.remarks, note])


def _missing_columns(draft: Draft) -> set[str]:
    try:
        reading = draft.reading
    except InputError as refusal:
        error = refusal.__cause__ or refusal
        if not isinstance(error, NoSuchColumn):
            raise
        # Roles come last, when all columns are there, so one reading finds all that are missing.
        is_last = error.problems[0].field == "options.roles"
        missing = {error.name, *(draft.options.roles.keys() - error.known if is_last else ())}
        if error.name not in draft.former_columns:
            raise
        return missing
    return draft.options.rename.keys() - {
        *reading.former_names.values(),
        *reading.table.column_names,
    }


def _without(options: ImportOptions, gone: Collection[str]) -> ImportOptions:
    def stay(names: Collection[str]) -> bool:
        return not any(name in gone for name in names)

    def rest(names: list[str] | None) -> list[str] | None:
        return names and [name for name in names if name not in gone]

    rule, sample = options.group_replicates, options.sample_column
    return options.model_copy(
        update={
            "roles": {name: role for name, role in options.roles.items() if name not in gone},
            "rename": {old: new for old, new in options.rename.items() if old not in gone},
            "derived": [each for each in options.derived if stay(inputs(each))],
            "fill_down": rest(options.fill_down),
            "merge_similar": rest(options.merge_similar),
            "sample_column": sample if stay(requested_sample(options)) else None,
            "group_replicates": (
                None if isinstance(rule, Grouping) and not stay(columns_of(rule)) else rule
            ),
        }
    )
