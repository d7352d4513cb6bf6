"""Keyword arguments, checked as the API checks its JSON."""

import json
from collections.abc import Mapping
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from pydantic import BaseModel, ValidationError

from aliquot.errors import InputError
from aliquot.rewording import reword
from aliquot.schema import Schema

Model = TypeVar("Model", bound=Schema)


def parse(model: type[Model], arguments: Mapping[str, Any]) -> Model:
    sent = json.loads(json.dumps(arguments, default=_plain))
    try:
        return model.model_validate(sent)
    except ValidationError as error:
        raise InputError.of(reword(error.errors(), sent)) from None


def _plain(value: object) -> object:
    """What a notebook has at hand in place of a list or a number."""
    if isinstance(value, np.ndarray | np.generic | pd.Index | pd.Series):
        return value.tolist()
    if isinstance(value, range | set):
        return list(value)
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json")
    raise InputError(f"An option cannot be of the type {type(value).__name__}.")
