"""What a result was computed with."""

from functools import cache
from importlib.metadata import version
from platform import python_version

LIBRARIES = ("aliquot", "numpy", "scipy", "scikit-learn", "chemotools", "pybaselines")


@cache
def library_versions() -> dict[str, str]:
    return {"python": python_version()} | {name: version(name) for name in LIBRARIES}
