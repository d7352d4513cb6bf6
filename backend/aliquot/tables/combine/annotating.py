"""The order in which derived columns, edits, joins and the grouping into samples are made."""

from collections.abc import Callable, Sequence

from aliquot.tables.combine.join import Joined, join, note_unmatched
from aliquot.tables.formats.source import Source
from aliquot.tables.infer.columns import Columns, filled_down
from aliquot.tables.infer.derived import add_derived, inputs
from aliquot.tables.infer.regrouping import regroup, tentatively_regrouped
from aliquot.tables.infer.samples import Samples, requested_sample, settle_samples
from aliquot.tables.infer.spelling import mend_slips, with_similar_merged
from aliquot.tables.layouts.sheet import Sheet
from aliquot.tables.options import ImportOptions, JoinOptions
from aliquot.tables.table import Annotation


def _on_same_scale(own: JoinOptions, options: ImportOptions) -> JoinOptions:
    return own.model_copy(update={"percent": own.percent or options.percent})


def annotate(
    columns: Columns, options: ImportOptions, joined: Sequence[tuple[Source, JoinOptions]]
) -> tuple[Samples, list[Sheet]]:
    """Each step runs before the joins if its columns exist by then, and otherwise after them."""
    waiting = dict(enumerate(options.derived))
    edits: list[tuple[str, str, Callable[[Annotation], Annotation]]]
    edits = [("fill_down", name, filled_down) for name in options.fill_down or []]
    edits += [("merge_similar", name, with_similar_merged) for name in options.merge_similar or []]

    def run(last_chance: bool) -> None:
        for position in [None, *waiting]:
            if position is not None and (
                last_chance or all(n in columns for n in inputs(waiting[position]))
            ):
                add_derived(columns, waiting.pop(position), position)
            for option, name, edit in [each for each in edits if each[1] in columns]:
                columns.annotations[name] = edit(columns.get(name))
                edits.remove((option, name, edit))
        for option, name, edit in edits if last_chance else []:
            found = columns.resolve(name, option)
            columns.annotations[found] = edit(columns.get(found))

    run(last_chance=not joined)
    is_ready = not joined or all(name in columns for name in requested_sample(options))
    samples = settle_samples(columns, options) if is_ready else Samples()
    joins: list[Joined] = []
    if joined:
        # A joined file may list samples by their shortened names. Its label then has a say too.
        with tentatively_regrouped(columns, samples, options) as grouped:
            for source, own in joined:
                with source.named_in_refusals():
                    joins.append(join(columns, grouped, source, _on_same_scale(own, options)))
    run(last_chance=True)
    if not is_ready:
        samples = settle_samples(columns, options)
    samples = regroup(columns, samples, options)
    if samples.column and samples.column in (
        options.merge_similar or []
    ):  # Now without their suffixes.
        columns.annotations[samples.column] = with_similar_merged(columns.get(samples.column))
    if options.merge_similar is None:
        samples.notes += mend_slips(columns, samples)
    note_unmatched(joins)
    return samples, [each.sheet for each in joins]
