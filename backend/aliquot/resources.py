"""Folders that a wheel carries inside the package, and a checkout keeps at its top level."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def _folder(in_wheel: str, in_checkout: str) -> Path:
    packaged = _PACKAGE / in_wheel
    return packaged if packaged.is_dir() else _PACKAGE.parents[1] / in_checkout


MIGRATIONS = _folder("migrations", "alembic")
UI = _folder("ui", "frontend/dist")
