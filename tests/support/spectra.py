"""Simulated spectra, as files of two columns."""

import io
import zipfile

import numpy as np

NANOMETRES = np.arange(400.0, 500, 2)


def band(height, nanometres=NANOMETRES):
    return 0.05 + height * np.exp(-(((nanometres - 445) / 20) ** 2))


def export(
    height, nanometres=NANOMETRES, axis=None, heading="Wavelength (nm)", values=None, seed=None
):
    values = band(height, nanometres) if values is None else values
    if seed is not None:
        values = values + np.random.default_rng(seed).normal(0, 1e-3, len(values))
    points = zip(nanometres if axis is None else axis, values, strict=True)
    return "\n".join([f"{heading},Intensity", *(f"{x:.8g},{y:.6f}" for x, y in points)]).encode()


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, each in files.items():
            archive.writestr(name, each)
    return content.getvalue()


EXCITATION, EMISSION = np.arange(250, 410, 10), np.arange(280, 560, 8)


def fluorescence(amount, seed=0):
    """(excitation, emission) One dye, Rayleigh scatter and noise."""
    x, y = EXCITATION[:, None], EMISSION
    dye = amount * np.exp(-(((x - 330) / 30) ** 2) - ((y - 430) / 40) ** 2)
    scatter = 5 * np.exp(-(((y - x) / 6) ** 2))
    return np.random.default_rng(seed).normal(dye + scatter, 0.005).round(4)


def map_export(light):
    rows = [["", *EXCITATION], *([nm, *row] for nm, row in zip(EMISSION, light.T, strict=True))]
    return "\n".join(",".join(map(str, row)) for row in rows)
