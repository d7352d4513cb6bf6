"""Small simulated files, written from each format's description."""

import io
import struct

import numpy as np
from scipy.io import savemat

AXIS = 400 + 2.0 * np.arange(24)
SPECTRA = (np.random.default_rng(0).integers(1, 1024, (3, 24)) / 1024).astype(float)
"""Every format holds these exactly."""


def spc(rows=SPECTRA, numbers="<i4", listed_axis=False, own_axes=False, x_code=3):
    flags = 4 * (len(rows) > 1) | (numbers == "<i2") | 0x80 * listed_axis | 0xC0 * own_axes
    exponents = [-128 if numbers == "<f4" else 1 + row for row in range(len(rows))]
    header = bytearray(512)
    n_points = 0 if own_axes else len(AXIS)
    fields = flags, 0x4B, 0, exponents[0], n_points, AXIS[0], AXIS[-1], len(rows), x_code, 2
    struct.pack_into("<BBBbIddIBB", header, 0, *fields)
    struct.pack_into("<I", header, 32, 2021 << 20 | 3 << 16 | 14 << 11 | 9 << 6 | 26)
    header[88:91] = b"oil"
    axis = AXIS.astype("<f4").tobytes()
    content = bytes(header) + axis * listed_axis
    for row, exponent in zip(rows, exponents, strict=True):
        scale = 1 if numbers == "<f4" else 2.0 ** (8 * int(numbers[2]) - exponent)
        content += struct.pack("<xb14xI12x", exponent, len(AXIS)) + axis * own_axes
        content += (row * scale).astype(numbers).tobytes()
    return content


def old_spc():
    content = struct.pack("<BBhfffBB", 4, 0x4D, 1, len(AXIS), AXIS[0], AXIS[-1], 3, 2)
    content = content.ljust(224, b"\0")
    for row in SPECTRA:
        words = (divmod(int(value * 2**31), 2**16) for value in row)
        content += struct.pack("<xb30x", 1) + b"".join(struct.pack("<HH", *w) for w in words)
    return content


def asd(has_reference=True):
    header = bytearray(b"as7oil".ljust(484, b"\0"))
    struct.pack_into("<6h", header, 160, 0, 26, 9, 14, 2, 121)
    struct.pack_into("<ffB4xH", header, 191, AXIS[0], 2, 2, len(AXIS))
    white = 2.0 ** (np.arange(len(AXIS)) % 5) if has_reference else np.ones(len(AXIS))
    between = struct.pack("<h16xH", -has_reference, 5) + b"white"
    return bytes(header) + (SPECTRA[0] * white).tobytes() + between + white.tobytes()


def lines(delimiter, *columns, decimal=".", end=""):
    rows = zip(*columns, strict=True)
    cells = ([f"{x:.10f}".replace(".", decimal) for x in row] for row in rows)
    return "".join(delimiter.join(row) + end + "\r\n" for row in cells)


def ocean_view(decimal="."):
    head = (
        "Data from oil_Absorbance__0__1.txt Node\n\nDate: Sun Mar 14 09:26:00 CET 2021\n"
        "XAxis mode: Wavelengths\nNumber of Pixels in Spectrum: 24\n>>>>>Begin Spectral Data<<<<<\n"
    )
    return (head + lines("\t", AXIS, SPECTRA[0], decimal=decimal)).encode()


def ocean_series():
    head = ocean_view().decode().partition("<<<<<\n")
    rows = (
        f"2021-03-14 09:26:00.5\t1615710360500\t{lines(chr(9), *row[:, None])}" for row in SPECTRA
    )
    return "".join([*head[:2], "\t\t", lines("\t", *AXIS[:, None]), *rows]).encode()


def jasco(delimiter=",", decimal="."):
    head = (
        "TITLE,oil\nDATA TYPE,ULTRAVIOLET SPECTRUM\nORIGIN,JASCO\nDATE,21/03/14\nTIME,09:26:00\n"
        "XUNITS,NANOMETERS\nYUNITS,ABSORBANCE\nNPOINTS,   24\nXYDATA\n"
    )
    body = lines(delimiter, AXIS, SPECTRA[0], decimal=decimal)
    return (head.replace(",", delimiter) + body).encode()


def cary(delimiter=",", decimal="."):
    head = "Baseline 100%T,,oil,,fat,,wax,,\n" + "Wavelength (nm),Abs," * 4 + "\n"
    columns = [each for row in (AXIS * 0, *SPECTRA) for each in (AXIS, row)]
    body = lines(delimiter, *columns, decimal=decimal, end=delimiter)
    log = "\n" + "oil,\nCollection Time: 3/14/2021 9:26:00 AM\n\n" * 4
    return (head.replace(",", delimiter) + body + log).encode()


def uv_probe(delimiter=",", decimal="."):
    head = f'"oil - RawData"\r\n"Wavelength nm."{delimiter}"Abs."\r\n'
    return (head + lines(delimiter, AXIS, SPECTRA[0], decimal=decimal)).encode()


def avantes(decimal="."):
    head = "\r\nIntegration time [ms]: 6\r\nWave ;Sample ;Dark ;Reference;Absorbance\r\n"
    units = "[nm] ;[counts] ;[counts] ;[counts] ;[A.U.]\r\n\r\n"
    counts = SPECTRA * 900
    return (head + units + lines(";", AXIS, *counts, SPECTRA[0], decimal=decimal)).encode()


def lab_solutions():
    head = (
        "[Header]\nApplication Name\tLabSolutions\n\n[Sample Information]\nSample Name\toil\n\n"
        "[Peak Table(Ch1)]\nPeak#\tR.Time\tArea\n1\t410\t7\n\n[LC Chromatogram(Detector A-Ch1)]\n"
        "# of Points\t24\nIntensity Multiplier\t0.5\nR.Time (min)\tIntensity\n"
    )
    return (head + lines("\t", AXIS, 2 * SPECTRA[0])).encode()


def ir_solution():
    head = "##TITLE=oil\r\n##DATA TYPE=INFRARED SPECTRUM\r\n##XUNITS=NM\r\n##YUNITS=ABS\r\n"
    return (head + lines("\t", AXIS, SPECTRA[0])).encode()


def jcamp(table="XYDATA=(X++(Y..Y))", axis=AXIS, row=SPECTRA[0], units="NANOMETERS", decimal="."):
    head = (
        "##TITLE=oil\n##JCAMP-DX=4.24\n##DATA TYPE=UV/VIS SPECTRUM\n##DATE=21/03/14\n"
        f"##TIME=09:26:00\n##XUNITS={units}\n##YUNITS=ABSORBANCE\n##XFACTOR=1\n##YFACTOR=1\n"
        f"##FIRSTX={axis[0]:.1f}\n##LASTX={axis[-1]:.1f}\n##NPOINTS={len(axis)}\n"
    ).replace(".0\n", f"{decimal}0\n")
    body = lines(" " if "++" in table else ", ", axis, row, decimal=decimal)
    return f"{head}##{table}\n{body}##END=\n".encode()


def linked(*blocks):
    head = f"##TITLE=all\n##JCAMP-DX=4.24\n##DATA TYPE=LINK\n##BLOCKS={len(blocks)}\n"
    return head.encode() + b"".join(blocks) + b"##END=\n"


def mat(variables, **settings):
    savemat(file := io.BytesIO(), variables, **settings)
    return file.getvalue()


def ezchrom(delimiter="\t"):
    head = (
        "Version:|3\nMaxchannels:|2\nSample ID:|oil\nSampling Rate:|10.0|10.0|Hz\n"
        "Total Data Points:|24|24|Pts.\nX Axis Multiplier:|0.5|0.5\nY Axis Multiplier:|0.5|0.25\n"
    )
    readings = np.r_[2 * SPECTRA[0], 4 * SPECTRA[1]]
    return (head.replace("|", delimiter) + "".join(f"{x}\n" for x in readings)).encode()


def chi():
    head = "May 8, 2023   14:43:27\nSquare Wave Voltammetry\nFile: a\nInstrument Model:  CHI660E\n"
    body = lines(", ", np.arange(24) / 20, *SPECTRA[:2])
    return f"{head}\nInit E (V) = 0\n\nPotential/V, Diff(i/A), For(i/A)\n\n{body}".encode()


def nirscan():
    head = "Method:,Hadamard 1,,\nLamp PD:,737,,\nPGA Gain:,64,,\n"
    names = "Wavelength (nm),Absorbance (AU),Reference Signal (unitless),Sample Signal (unitless)"
    return (
        f"{head}{names}\n{lines(',', 900 + np.arange(24), SPECTRA[0], *SPECTRA[:2] * 1e5)}".encode()
    )


def chromeleon(values=SPECTRA[0]):
    head = "File Path\tchrom://a\nInjection\toil\nData Points\t24\n\nChromatogram Data:\n"
    body = lines("\t", np.arange(24) / 20, np.full(24, 3), values, decimal=",")
    body = body.replace("3,0000000000", "n.a.", 1)
    return f"{head}Time (min)\tStep (s)\tValue (nC)\n{body}".encode()


def wire_text(n_spectra=1):
    columns = np.arange(n_spectra).repeat(24), np.tile(900 - np.arange(24), n_spectra)
    return (
        "#X\t\t#Wave\t\t#Intensity\n" + lines("\t", *columns, SPECTRA[:n_spectra].ravel())
    ).encode()


def enlighten():
    head = (
        "ENLIGHTEN Version,4.1.6\nTechnique,Raman\n\nWavelength,Wavenumber,Processed\n799,198,NA\n"
    )
    return (head + lines(",", 800 + np.arange(24), 200 + 2 * np.arange(24), SPECTRA[0])).encode()


def metrohm(names=("Anions", "Cations")):
    traces = zip(names, SPECTRA, strict=False)
    minutes = np.arange(24) / 20
    parts = (f"{name}\r\n24\r\nmin;µS/cm\r\n{lines(';', minutes, y)}\r\n" for name, y in traces)
    return ("2025-08-21 17:43:14 UTC-4\r\noil\r\nid\r\n\r\n" + "".join(parts)).encode("cp1252")
