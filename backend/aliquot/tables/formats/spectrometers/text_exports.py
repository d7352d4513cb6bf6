"""The text that the programs of spectrometers and chromatographs export."""

import csv
import re
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from aliquot.errors import InputError
from aliquot.tables.formats.spectrometers.block import Block, check_count, damaged, year_first

_CARY_BASELINE = re.compile(r"Baseline (100|0) ?%[TR]\d*")
_OCEAN_MARK = re.compile(r"^>>>>>.*<<<<<.*", re.MULTILINE)
_TRACE = re.compile(r"Chromatogram.*\]\n((?:.+\n){0,12}?)R\.Time \(min\)([\t,;])Intensity\n")
_METROHM_TRACE = re.compile(r"^(.+)\n(\d+)\nmin;.+\n", re.MULTILINE)
_OCEAN_KINDS = {
    "absorbance": "absorbance",
    "transmission": "%T",
    "reflection": "%R",
    "scope": "counts",
}


def parse_ocean(text: str, filename: str) -> list[Block]:
    """OceanView, SpectraSuite, Jaz and OOIBase32, whose words follow the computer's language."""
    head, body, *end = _OCEAN_MARK.split(text)
    header = _fields(head, ":")
    lines = _data_lines(body)
    if lines[0].startswith("\t"):  # A time series: the axis, then a line for each spectrum.
        positions = _numbers([lines[0]])[0]
        times, _, rows = zip(*(line.split("\t", 2) for line in lines[1:]), strict=True)
        values = _numbers(list(rows))
    else:
        is_jaz = lines[0].startswith("W\t")  # Dark, reference and sample precede the result.
        columns = _numbers(lines[is_jaz:]).T
        positions, values = columns[0], columns[-1:] if is_jaz else columns[1:]
        times = tuple(each for each in header.values() if re.search(r"\d:\d\d:\d", each))[:1]
    counts = [each.split()[0] for name, each in header.items() if re.search("p[ií]xel[se]", name)]
    if not end and not counts:
        raise damaged("its data have no end")
    if not end and len(positions) < int(counts[-1]):  # Spliced spectra have more.
        check_count(len(positions), int(counts[-1]))
    # The header does not give the kind of value, but the programs put it in the file's name.
    named = re.findall(
        "|".join(_OCEAN_KINDS), f"{filename.rpartition('/')[2]} {head.splitlines()[0]}".lower()
    )
    mode = header.get("xaxis mode", "Wavelengths")
    x_label = "nm" if mode == "Wavelengths" else mode
    return [Block(positions, values, x_label, _OCEAN_KINDS[named[-1]] if named else "", (), times)]


def parse_jasco(text: str, filename: str) -> list[Block]:
    """Spectra Manager. Of several channels (CD, then the detector's voltage) the first is read."""
    delimiter = text[len("TITLE")]
    head, body = re.split(r"\nXYDATA[,;\t ]*\n", text, maxsplit=1)
    header = _fields(head, delimiter)
    lines = _data_lines(body)
    is_series = lines[0].startswith(delimiter)  # Its first line holds times or temperatures.
    columns = _numbers(lines[is_series:], delimiter).T
    if "npoints" in header:
        check_count(columns.shape[1], int(header["npoints"].strip(delimiter)))
    time = year_first(header.get("date", ""), header.get("time", ""))
    values = columns[1:] if is_series else columns[1:2]
    steps = {"Series": _numbers([lines[0][1:]], delimiter)[0]} if is_series else {}
    x_label = "Raman shift" if "RAMAN" in header.get("data type", "") else header["xunits"]
    return [Block(columns[0], values, x_label, header["yunits"], [header["title"]], [time], steps)]


def parse_cary(text: str, filename: str) -> list[Block]:
    """A pair of columns for each scan, each as long as it needs, and perhaps a log below."""
    title_line, label_line, body = text.split("\n", 2)
    delimiter = max(",;\t", key=label_line.count)
    lines = _data_lines(body)
    titles, labels, *rows = csv.reader([title_line, label_line, *lines], delimiter=delimiter)
    if any(len(row) != len(labels) for row in rows):
        raise damaged("a line is shorter or longer than the headings")
    times = re.findall(r"^\"?Collection Time: *([^\n\";]*[^\n\";,])", body, re.MULTILINE)
    blocks: list[Block] = []
    for scan in range(len(labels) // 2):
        x, y = 2 * scan, 2 * scan + 1
        if pairs := [f"{row[x]};{row[y].strip() or 'nan'}" for row in rows if row[x].strip()]:
            columns = _numbers(pairs, ";").T
            time = times[scan : scan + 1] if len(times) == len(labels) // 2 else []
            axis = next(
                (b.positions for b in blocks if _agree(b.positions, columns[0])), columns[0]
            )
            blocks.append(Block(axis, columns[1:], labels[x], labels[y], [titles[x]], time))
    samples = [block for block in blocks if not _CARY_BASELINE.fullmatch(block.titles[0])]
    if 0 < len(samples) < len(blocks):
        return [replace(samples[0], remark="The baseline scans are left out."), *samples[1:]]
    return blocks


def _agree(one: NDArray[np.float64], other: NDArray[np.float64]) -> bool:
    """Cary writes where the grating stood, which varies a little between scans of one range."""
    if not len(one) == len(other) > 1:
        return False
    return bool(np.abs(one - other).max() <= 0.1 * np.abs(np.diff(one)).mean())


def parse_shimadzu(text: str, filename: str) -> list[Block]:
    """UVProbe and LabSolutions: perhaps a title, then headings. IRsolution: `##` fields."""
    head, body = re.split(r"\n(?=[ \"]*-?\d[-+\d.,;\t\" eE]*\n)", text, maxsplit=1)
    lines = _data_lines(body)
    if head.startswith("##"):
        header = _fields(head, "=")
        title, x_label, y_label = (header[f"##{name}"] for name in ("title", "xunits", "yunits"))
        delimiter = None
    else:
        title, _, headings = head.rpartition("\n")
        delimiter = next((mark for mark in "\t;," if mark in headings), None)
        x_label, y_label = next(csv.reader([headings], delimiter=delimiter or " "))[:2]
        title = title.strip('",;\t').removesuffix(" - RawData")
    columns = _numbers(lines, delimiter).T
    return [Block(columns[0], columns[1:2], x_label, y_label, [title])]


def parse_chromatogram(text: str, filename: str) -> list[Block]:
    """Shimadzu's LabSolutions, in sections. The first trace is read, and no table of peaks."""
    found = _TRACE.search(text)
    if found is None:
        raise InputError("The file holds no chromatogram. Export it with the data points.", "file")
    delimiter, body = found[2], text[found.end() :]
    report, header = _fields(text[: found.start()], delimiter), _fields(found[1], delimiter)
    columns = _numbers(_data_lines(body), delimiter).T
    check_count(columns.shape[1], int(header["# of points"]))
    values = columns[1:2] * float(header.get("intensity multiplier", "1").replace(",", "."))
    title, time = report.get("sample name", ""), report.get("acquired", "")
    remark = "Of the file's chromatograms, the first is read." if _TRACE.search(body) else ""
    return [Block(columns[0], values, "min", "intensity", [title], [time], remark=remark)]


def parse_ezchrom(text: str, filename: str) -> list[Block]:
    """The header has a value for each channel. Then the channels' readings follow each other."""
    head, body = re.split(r"\n(?=-?\d)", text, maxsplit=1)
    delimiter = text[len("Version:")]
    header = _fields(head, f":{delimiter}")
    names = ["sampling rate", "total data points", "x axis multiplier", "y axis multiplier"]
    if absent := [name for name in names if name not in header]:
        raise damaged(f"its header gives no {absent[0]}")
    lines = [re.sub(r"(Hz|Pts\.)\s*$", "", header[name]) for name in names]
    rates, sizes, to_minutes, scales = _numbers(lines, delimiter)
    values = _numbers(_data_lines(body), "\t")[:, 0]
    check_count(len(values), int(sizes.sum()))
    title, time = header.get("sample id", ""), header.get("acquisition date and time", "")
    blocks = []
    for n, trace in enumerate(np.split(values, sizes.cumsum()[:-1].astype(int))):
        minutes, name = np.arange(len(trace)) / rates[n] * to_minutes[n], f"Channel {n + 1}"
        signal = trace[None] * scales[n]
        blocks.append(Block(minutes, signal, "min", "intensity", [title], [time], trace=name))
    return blocks


def parse_metrohm(text: str, filename: str) -> list[Block]:
    """MagIC Net: the time and the sample, then each trace below its name, length and units."""
    head, *parts = _METROHM_TRACE.split(text)
    time, title = head.split("\n")[:2]
    time = re.sub(r" UTC([-+]\d+)$", lambda zone: f"{int(zone[1]):+03}:00", time)
    blocks = []
    for name, size, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        x, y = _numbers(_data_lines(body), ";").T
        check_count(len(x), int(size))
        blocks.append(Block(x, y[None], "min", "intensity", [title], [time], trace=name))
    return blocks


def parse_chi(text: str, filename: str) -> list[Block]:
    """CH Instruments, one sweep: the net, forward and reverse currents of each electrode."""
    head, names, body = re.split(r"\n(Potential/V[,\t].*)\n", text, maxsplit=1)
    delimiter, time = names[len("Potential/V")], head.partition("\n")[0]
    potentials, *currents = _numbers(_data_lines(body), delimiter).T
    traces = zip(map(str.strip, names.split(delimiter)[1:]), currents, strict=True)
    return [
        Block(potentials, y[None], "V", "current", (), [time], trace=name) for name, y in traces
    ]


def parse_nirscan(text: str, filename: str) -> list[Block]:
    """TI's NIRscan and its kin. The absorbance precedes the reference's and the sample's counts."""
    _, body = re.split(r"\nWavelength \(nm\),Absorbance \(AU\),.*\n", text, maxsplit=1)
    columns = _numbers(_data_lines(body), ",").T
    return [Block(columns[0], columns[1:2], "nm", "absorbance")]


def parse_chromeleon(text: str, filename: str) -> list[Block]:
    """One channel: the time, the step since the last point, and the signal."""
    head, body = re.split(r"\n(?:Chromatogram|Raw) Data:\t*\nTime \(min\).*\n", text, maxsplit=1)
    header = _fields(head, "\t")
    body = re.sub(r"(?<=\d)[.,'](?=\d{3}[.,'])", "", body)  # Marks between thousands.
    columns = _numbers([re.sub(r"\t.*\t", "\t", line) for line in _data_lines(body)], "\t").T
    if stated := re.sub(r"\D", "", header.get("data points", "")):
        check_count(columns.shape[1], int(stated))
    time = f"{header.get('injection date', '')} {header.get('injection time', '')}"
    return [
        Block(columns[0], columns[1:], "min", "intensity", [header.get("injection", "")], [time])
    ]


def parse_wire(text: str, filename: str) -> list[Block]:
    """Renishaw. The spectra of a map or series follow each other, beside their place or time."""
    head, body = text.split("\n", 1)
    names = head.replace("#", " ").split()[:-2]
    *places, shifts, counts = _numbers(_data_lines(body)).T
    n_spectra = np.count_nonzero(shifts == shifts[0])
    axes = shifts.reshape(n_spectra, -1)
    if (axes != axes[0]).any():
        raise damaged("its spectra have different axes")
    steps = {name: own[:: axes.shape[1]] for name, own in zip(names, places, strict=True)}
    return [Block(axes[0], counts.reshape(axes.shape), "Raman shift", "counts", columns=steps)]


def parse_enlighten(text: str, filename: str) -> list[Block]:
    """Wasatch, one spectrum. Pixels outside the detector's usable range have no value."""
    head, headings, body = re.split(r"\n((?:Pixel|Wave\w+),.*Processed.*)\n", text, maxsplit=1)
    header, names = _fields(head, ","), headings.rstrip(",").split(",")
    cells = _numbers(_data_lines(body.replace("NA", "nan")), ",")
    columns = dict(zip(names, cells[~np.isnan(cells[:, names.index("Processed")])].T, strict=True))
    axes = {"Wavenumber": "Raman shift", "Wavelength": "nm", "Pixel": "pixel"}
    if "raman" not in header.get("technique", "raman").lower():
        del axes["Wavenumber"]
    axis = next((name for name in axes if name in columns), names[0])
    values, time = columns["Processed"][None], header.get("timestamp", "")
    return [
        Block(columns[axis], values, axes.get(axis, axis), "", [header.get("label", "")], [time])
    ]


def parse_avantes(text: str, filename: str) -> list[Block]:
    """AvaSoft. The result stands last, after the dark, the reference and the sample's counts."""
    _, names, units, body = re.split(r"\n(Wave *;.*)\n(\[.*)\n", text, maxsplit=1)
    columns = _numbers(_data_lines(body), ";").T
    name, unit = (line.rstrip("; ").rpartition(";")[2] for line in (names, units))
    if len(columns) != names.rstrip("; ").count(";") + 1:
        raise damaged("its lines are shorter or longer than the headings")
    return [Block(columns[0], columns[-1:], units.partition(";")[0], f"{name} {unit}")]


def _fields(head: str, separator: str) -> dict[str, str]:
    pairs = (line.partition(separator) for line in head.splitlines())
    return {name.strip().lower(): value.strip() for name, _, value in pairs}


def _data_lines(body: str) -> list[str]:
    """Those down to the first empty one."""
    data, *rest = re.split(r"\n[,;\t ]*\n", body.lstrip("\n"), maxsplit=1)
    lines = data.removesuffix("\n").split("\n")
    if not rest and not data.endswith("\n"):
        *above, last = (len(re.split(r"[\t;, ]", line)[-1].lstrip("-")) for line in lines[-20:])
        if last < min(above, default=0):
            raise damaged("its last number is incomplete")
    return lines


def _numbers(lines: list[str], delimiter: str | None = None) -> NDArray[np.float64]:
    """Shape (lines, cells). A comma that does not divide cells is a decimal mark."""
    if delimiter == "," and '"' in lines[0]:
        lines, delimiter = [";".join(row) for row in csv.reader(lines)], ";"
    if delimiter != ",":
        lines = [line.replace(",", ".") for line in lines]
    lines = [line.rstrip(",;\t ") for line in lines]
    return np.loadtxt(lines, delimiter=delimiter, comments=None, quotechar='"', ndmin=2)
