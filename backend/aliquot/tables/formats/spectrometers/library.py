"""The formats that openreadout reads: OPUS, OMNIC, JCAMP-DX, PerkinElmer, WDF and others."""

from datetime import UTC, datetime
from typing import Any

import numpy as np
import openreadout
from numpy.typing import NDArray

from aliquot.errors import InputError
from aliquot.tables.formats.spectrometers.block import Block, damaged, year_first

Trace = dict[str, Any]

_BY_PRODUCTS = {"match", "interferogram", "phase", "detector_signal"}
_OPUS_ROLES = ["result", "sample", "reference"]
_PLACES = {"x_um": "X (µm)", "y_um": "Y (µm)", "z_um": "Z (µm)"}


def parse(content: bytes) -> list[Block]:
    try:
        with openreadout.File(content) as file:
            # Opening reads only the headers, and so succeeds on a file that was cut.
            for finding in file.check()["findings"]:
                if finding["severity"] == "error":
                    raise damaged(finding["message"][:200])
            return [_block(file, trace) for trace in _spectra(file)]
    except openreadout.UnsupportedFeatureError as error:
        message = f"The file has a layout that cannot be read ({str(error).split(' (hint')[0]})."
        raise InputError(f"{message} Export it as JCAMP-DX or as text.", "file") from error


def _spectra(file: openreadout.File) -> list[Trace]:
    """Without what the instrument keeps beside them: backgrounds, interferograms, old versions."""
    traces = [t for t in file.traces if t["channels"][-1]["name"] not in _BY_PRODUCTS]
    if file.format == "bruker-opus":  # Of several versions of a result, the latest is listed first.
        return sorted(traces, key=lambda t: _OPUS_ROLES.index(t["extra"]["spectrum_role"]))[:1]
    return [trace for trace in traces if "spectrum_role" not in trace["extra"]]


def _block(file: openreadout.File, trace: Trace) -> Block:
    index, extra = trace["index"], trace["extra"]
    axis = extra["axis"]
    channel = next(c for c in trace["channels"] if c["index"] != axis.get("channel"))
    values = [
        file.read_trace(index, sweep, channel=channel["index"])
        for sweep in range(trace["sweep_count"])
    ]
    x_label = f"{axis['quantity']} {axis.get('unit') or ''}"
    if "raman" in extra.get("data_type", "").lower() and axis["quantity"] == "wavenumber":
        x_label = "Raman shift"
    y_label = channel.get("unit") or ""
    if file.format != "jcamp-dx":
        y_label = f"{channel['name']} {y_label}"
    listed = _table(file, extra.get("spectra_table"))
    title = extra.get("sample_name") or extra.get("title") or ""
    return Block(
        np.asarray(file.trace_axis(index), np.float64),
        np.array(values),
        x_label,
        y_label,
        extra.get("spectrum_titles") or [title],
        _times(file, extra, listed),
        {name: listed[key] for key, name in _PLACES.items() if key in listed},
    )


def _table(file: openreadout.File, index: int | None) -> dict[str, NDArray[np.float64]]:
    """What a group, series or map says about each of its spectra."""
    if index is None:
        return {}
    names = [column["name"] for column in file.tables[index]["columns"]]
    return dict(zip(names, file.read_table(index).T, strict=True))


def _times(
    file: openreadout.File, extra: dict[str, Any], listed: dict[str, NDArray[np.float64]]
) -> list[str]:
    start = extra.get("acquired_at") or extra.get("long_date")
    if "acquired_unix_s" in listed:
        seconds = listed["acquired_unix_s"]
    elif start and "time_s" in listed:
        seconds = datetime.fromisoformat(start).timestamp() + listed["time_s"]
    elif "date" in extra:
        return [start or year_first(extra["date"], extra.get("time", ""))]
    else:
        described: Any = file.experiment or {}
        return [start or described.get("acquisition", {}).get("started_at", "")]
    return [datetime.fromtimestamp(s, UTC).isoformat() if s > 0 else "" for s in seconds]
