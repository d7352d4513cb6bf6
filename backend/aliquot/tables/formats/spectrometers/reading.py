"""Runs a parser under the limits on time and memory, and makes spectra of what it finds."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from aliquot.errors import InputError, listing
from aliquot.processes.supervisor import TaskFailed, Value
from aliquot.tables.formats.delimited import decode
from aliquot.tables.formats.isolation import run_isolated
from aliquot.tables.formats.measured import TIME, TITLE, Measured
from aliquot.tables.formats.source import Source, UnknownFormatError
from aliquot.tables.formats.spectrometers.block import Block
from aliquot.tables.formats.spectrometers.labels import axis_of, iso_time
from aliquot.tables.limits import check_shape
from aliquot.tables.notes import fix, info, quoted, warning
from aliquot.tables.options import FileLayout, FileOptions

_HEAVIEST = 10_000


def read_binary(
    parse: Callable[[bytes], list[Block]], source: Source, options: FileOptions
) -> list[Measured]:
    return _spectra(parsed(partial(parse, source.content), source))


def read_text(
    parse: Callable[[str, str], list[Block]], source: Source, options: FileOptions
) -> list[Measured]:
    if options.delimiter:  # The user, or a stored layout, says that it is a plain table.
        raise UnknownFormatError
    text = decode(source.content, options.encoding)[0].removeprefix("\ufeff")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    blocks = parsed(partial(parse, text, source.filename), source)
    return [_one_trace(blocks, options.trace)] if blocks and blocks[0].trace else _spectra(blocks)


def _one_trace(blocks: list[Block], wanted: str | None) -> Measured:
    """Detectors measure different things, so their traces are neither samples nor one curve."""
    traces = [block.trace for block in blocks]
    if (chosen := wanted or traces[0]) not in traces:
        message = f"The file has no trace {quoted(chosen)}. It has: {listing(traces)}."
        raise InputError(message, "options.trace")
    message = f"The file holds several traces: {listing(traces)}. {quoted(chosen)} is read."
    fixes = [fix(f"Read {name}", trace=name) for name in traces if name != wanted]
    note = (info if wanted else warning)("several_traces", message, *fixes)
    measured = _measured(blocks[traces.index(chosen)])
    return replace(measured, layout=FileLayout(trace=chosen), notes=[note] * (len(traces) > 1))


def parsed(task: Callable[[], Value], source: Source) -> Value:
    try:
        return run_isolated(task, len(source.content))
    except TaskFailed as failure:
        if failure.cause in ("crashed", "died"):
            raise ValueError("The parser failed.") from failure
        message = "The file is damaged, or too large for the limits on time and memory."
        raise InputError(message, "file") from failure


def _spectra(blocks: list[Block]) -> list[Measured]:
    # A list of peaks beside a spectrum only describes it.
    blocks = [block for block in blocks if not block.is_peak_list] or _on_one_axis(blocks)
    if not blocks:
        raise InputError("The file holds no spectrum.", "file")
    return list(map(_measured, blocks))


def _on_one_axis(peak_lists: list[Block]) -> list[Block]:
    """A peak that a list lacks is zero. Whole masses get a point each, so that files agree."""
    if not peak_lists:
        return []
    axis = np.unique(np.concatenate([block.positions for block in peak_lists]))
    if (axis == axis.round()).all() and 0 <= axis[0] <= axis[-1] <= _HEAVIEST:
        axis = np.arange(min(1.0, axis[0]), axis[-1] + 1)
    check_shape(sum(len(block.values) for block in peak_lists), len(axis))
    spread = []
    for block in peak_lists:
        values = np.zeros((len(block.values), len(axis)))
        np.add.at(values.T, np.searchsorted(axis, block.positions), block.values.T)
        remark = "The file lists peaks. Where it lists none, the value is 0."
        spread.append(replace(block, positions=axis, values=values, remark=remark))
    return spread


def _measured(block: Block) -> Measured:
    texts = {TITLE: list(block.titles), TIME: list(map(iso_time, block.times))}
    annotations: dict[str, Sequence[str]] = {
        name: cells * len(block.values) if len(cells) == 1 else cells
        for name, cells in texts.items()
        if any(cells)
    }
    notes = [info("instrument_file", block.remark)] if block.remark else []
    return Measured(block.values, axis_of(block), {**annotations, **block.columns}, notes=notes)
