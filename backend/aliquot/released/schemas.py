from datetime import datetime

from pydantic import Field

from aliquot.chemometrics.schemas.advice import Specification
from aliquot.paging import Page
from aliquot.portable.card import ModelCard
from aliquot.schema import Name, Schema


class Release(Schema):
    name: Name | None = None
    """By default the analysis's."""


class ModelSummary(Schema):
    id: str
    name: str
    version: int
    created_at: datetime
    owner: str | None
    can_edit: bool
    """You own it. Others can only predict."""
    shared: bool
    """Everyone with an account may predict."""
    card: ModelCard
    limits: Specification
    drift: list[str]
    """Warnings that this version has drifted from its reference values."""


class ModelVersion(Schema):
    id: str
    version: int
    created_at: datetime
    headline: str


class ModelDetail(ModelSummary):
    versions: list[ModelVersion]
    """All under its name, newest first."""
    shared_with: list[str]
    """The accounts that may predict. Only the owner is told."""
    analysis_id: str | None
    """While the analysis exists. Only the owner is told."""
    size: int
    """Of its file, in bytes."""
    holds_training_rows: bool
    training_rows: str | None
    """Why its file holds them, in a sentence."""


class Sharing(Schema):
    """Holds for every version under the name, later ones too."""

    shared: bool | None = None
    shared_with: list[Name] | None = Field(None, max_length=1000)
    """Names of accounts. Replaces the list."""


ModelPage = Page[ModelSummary]
