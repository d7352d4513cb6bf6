"""The formats that openreadout reads: OPUS, OMNIC, JCAMP-DX, PerkinElmer, WDF and others."""

import re
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

import numpy as np
import openreadout
from numpy.typing import NDArray

from aliquot.errors import InputError
from aliquot.tables.formats.spectrometers.block import Block, damaged, year_first
from aliquot.tables.limits import check_shape

Trace = dict[str, Any]

_BY_PRODUCTS = {"match", "interferogram", "phase", "detector_signal"}
_OPUS_ROLES = ["result", "sample", "reference"]
_OCEAN_RAW = re.compile("SPECTRASUITE .*: (DARK|REFERENCE) SPECTRUM")
_PLACES = {"x_um": "X (µm)", "y_um": "Y (µm)", "z_um": "Z (µm)"}


def parse(content: bytes) -> list[Block]:
    try:
        with openreadout.File(content) as file:
            # Opening reads only the headers, and so succeeds on a file that was cut.
            for finding in file.check()["findings"]:
                if finding["severity"] == "error":
                    raise damaged(finding["message"][:200])
                if finding["code"] == "undecodable":
                    raise _unsupported(finding["message"])
            return [block for trace in _spectra(file) for block in _blocks(file, trace)]
    except openreadout.UnsupportedFeatureError as error:
        raise _unsupported(str(error).partition(" (hint")[0]) from error


def parse_jcamp(content: bytes) -> list[Block]:
    """Also with the departures from the standard that Ocean Optics' programs make."""
    content = re.sub(rb"##XYDATA(?== *\(XY\.\.XY\))", b"##XYPOINTS", content)
    if re.search(rb"##(FIRST|LAST)[XY]= *-?\d+,\d+\s", content):
        content = re.sub(rb"(?<=\d),(?=\d)", b".", content)
    blocks = parse(content)
    return [block for block in blocks if not _OCEAN_RAW.fullmatch(block.titles[0])] or blocks


def _unsupported(detail: str) -> InputError:
    message = f"The file has a layout that cannot be read ({detail[:200]}). Export it as text."
    return InputError(message, "file")


def _spectra(file: openreadout.File) -> list[Trace]:
    """Without what the instrument keeps beside them: backgrounds, interferograms, old versions."""
    traces = [t for t in file.traces if t["channels"][-1]["name"] not in _BY_PRODUCTS]
    if file.format == "bruker-opus":  # Of several versions of a result, the latest is listed first.
        return sorted(traces, key=lambda t: _OPUS_ROLES.index(t["extra"]["spectrum_role"]))[:1]
    if file.format == "jasco-jws":  # Further channels hold such things as the detector's voltage.
        return traces[:1]
    return [trace for trace in traces if "spectrum_role" not in trace["extra"]]


def _blocks(file: openreadout.File, trace: Trace) -> list[Block]:
    extra, axis = trace["extra"], trace["extra"]["axis"]
    channel = next(c for c in trace["channels"] if c["index"] != axis.get("channel"))
    check_shape(trace["sweep_count"], trace["sample_count"])
    sweeps = [file.read_trace(trace["index"], sweep) for sweep in range(trace["sweep_count"])]
    x_label = f"{axis.get('quantity', 'x')} {axis.get('unit') or ''}".removeprefix("x ")
    if "raman" in extra.get("data_type", "").lower() and x_label.startswith("wavenumber"):
        x_label = "Raman shift"
    y_label = channel.get("unit") or ""
    if file.format != "jcamp-dx":
        y_label = f"{channel['name']} {y_label}"
    listed = _table(file, extra.get("spectra_table"))
    lists_masses = "irregular" in axis and extra.get("data_type", "").upper() == "MASS SPECTRUM"
    first = Block(
        np.asarray(file.trace_axis(trace["index"]), np.float64),
        sweeps[0][[channel["index"]]],
        x_label,
        y_label,
        extra.get("spectrum_titles") or [extra.get("sample_name") or extra.get("title") or ""],
        _times(file, extra, listed),
        {name: listed[key] for key, name in _PLACES.items() if key in listed},
        is_peak_list="peak" in extra.get("kind", "") or lists_masses,
    )
    if extra.get("kind") != "ntuples" or not axis.get("irregular"):
        return [replace(first, values=np.array([sweep[channel["index"]] for sweep in sweeps]))]
    return [  # Each page lists its own positions.
        replace(first, positions=sweep[axis["channel"]], values=sweep[[channel["index"]]])
        for sweep in sweeps
    ]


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
