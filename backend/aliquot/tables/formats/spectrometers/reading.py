"""Runs a parser under the limits on time and memory, and makes spectra of what it finds."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from aliquot.errors import InputError
from aliquot.processes.supervisor import TaskFailed, Value
from aliquot.tables.formats.delimited import decode
from aliquot.tables.formats.isolation import run_isolated
from aliquot.tables.formats.measured import TIME, TITLE, Measured
from aliquot.tables.formats.source import Source
from aliquot.tables.formats.spectrometers.block import Block
from aliquot.tables.formats.spectrometers.labels import axis_of, iso_time
from aliquot.tables.options import FileOptions


def read_binary(
    parse: Callable[[bytes], list[Block]], source: Source, options: FileOptions
) -> Measured:
    return _spectra(parsed(partial(parse, source.content), source))


def read_text(
    parse: Callable[[str, str], list[Block]], source: Source, options: FileOptions
) -> Measured:
    text = decode(source.content, options.encoding)[0].removeprefix("\ufeff")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return _spectra(parsed(partial(parse, text, source.filename), source))


def parsed(task: Callable[[], Value], source: Source) -> Value:
    try:
        return run_isolated(task, len(source.content))
    except TaskFailed as failure:
        if failure.cause in ("crashed", "died"):
            raise ValueError("The parser failed.") from failure
        message = "The file is damaged, or too large for the limits on time and memory."
        raise InputError(message, "file") from failure


def _spectra(blocks: list[Block]) -> Measured:
    if not blocks:
        raise InputError("The file holds no spectrum.", "file")
    return _measured(blocks[0])


def _measured(block: Block) -> Measured:
    texts = {TITLE: list(block.titles), TIME: list(map(iso_time, block.times))}
    annotations: dict[str, Sequence[str]] = {
        name: cells * len(block.values) if len(cells) == 1 else cells
        for name, cells in texts.items()
        if any(cells)
    }
    return Measured(np.asarray(block.values), axis_of(block), {**annotations, **block.columns})
