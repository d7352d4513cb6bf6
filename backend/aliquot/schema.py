"""The base of every typed model that crosses the API or is stored as JSON."""

import inspect
import sys
from typing import Annotated, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

Name = Annotated[
    str,
    StringConstraints(
        strip_whitespace=True, min_length=1, max_length=200, pattern=r"^[^\x00-\x1f]*$"
    ),
]
"""Of something that a user stores."""

Item = TypeVar("Item")
LongList = Annotated[list[Item], Field(fail_fast=True)]
"""Only its first wrong item is reported: a million reports would take a gigabyte."""
LongDict = Annotated[dict[str, Item], Field(fail_fast=True)]


class Schema(BaseModel):
    """Refuses unknown fields, NaN and infinity. An undefined value is None."""

    model_config = ConfigDict(
        extra="forbid",
        allow_inf_nan=False,
        # Any constraint makes pydantic refuse half a surrogate pair, which JSON can smuggle in.
        str_min_length=0,
        use_attribute_docstrings=True,
        json_schema_serialization_defaults_required=True,
    )

    @classmethod
    def like(cls, source: object, /, **given: object) -> Self:
        """The fields that are not given are taken from `source`, as far as it has them."""
        names = (name for name in cls.model_fields if name not in given and hasattr(source, name))
        return cls(**given, **{name: getattr(source, name) for name in names})

    if sys.version_info < (3, 13):

        def __init_subclass__(cls) -> None:
            super().__init_subclass__()
            # For the docstrings, pydantic asks `inspect` which module a frame is in. For each new
            # file, that would search all the thousands that are loaded: a tenth of the start.
            if file := getattr(sys.modules.get(cls.__module__), "__file__", None):
                inspect.modulesbyfile[file] = cls.__module__
