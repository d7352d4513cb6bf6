"""Aliquot: chemometrics with honest cross-validation.

The names here are the Python library. They load on first use, since commands and child processes
import this package too, and must start quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from aliquot.errors import InputError
    from aliquot.library.analysing import Result, analyse
    from aliquot.library.predicting import Model, Predictions, load_model
    from aliquot.library.reading import Table, read_table

__all__ = [
    "InputError",
    "Model",
    "Predictions",
    "Result",
    "Table",
    "analyse",
    "load_model",
    "read_table",
]

_HOMES = {
    "InputError": "errors",
    "Result": "library.analysing",
    "analyse": "library.analysing",
    "Model": "library.predicting",
    "Predictions": "library.predicting",
    "load_model": "library.predicting",
    "Table": "library.reading",
    "read_table": "library.reading",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
