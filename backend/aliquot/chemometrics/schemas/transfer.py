"""Transferring a model to another instrument: what may be asked, and what came of it."""

from typing import Annotated, Literal

from pydantic import Field

from aliquot.chemometrics.schemas.caveats import Notice
from aliquot.schema import Schema

TransferMethod = Literal["none", "filter", "offset", "slope_bias", "pds"]

METHODS: dict[TransferMethod, str] = {
    "none": "no correction",
    "filter": "offset and filter",
    "offset": "offset",
    "slope_bias": "slope and bias",
    "pds": "piecewise direct standardisation",
}
"""Of those that do equally well, the first is taken. The filter adds little noise to an offset."""
FEWEST_STANDARDS, USUAL_STANDARDS, MOST_STANDARDS = 3, 15, 200
WIDEST_WINDOW = 51


class TransferRequest(Schema):
    method: TransferMethod | Literal["auto"] = "auto"
    window: Annotated[int, Field(ge=1, le=WIDEST_WINDOW)] | None = None
    """For `pds`: an odd number of neighbouring points. By default it is chosen."""
    penalty: Annotated[float, Field(ge=1e-6, le=1e3)] | None = None
    """For `filter` and `pds`: the larger, the nearer to a plain offset. By default it is chosen."""
    keep_suspects: bool = False
    """Also use standards that disagree grossly with the others."""


class Setting(Schema):
    method: TransferMethod
    window: int | None = None
    penalty: float | None = None

    @property
    def label(self) -> str:
        window = f"window {self.window}, " if self.window else ""
        details = f" ({window}penalty {self.penalty:g})" if self.penalty else ""
        return METHODS[self.method] + details


class Tried(Schema):
    label: str
    error: float
    """Leaving one standard out, at the method's best setting. For a quantity the RMSE from the
    original instrument's answers, or else from the references; for others a distance."""
    chosen: bool


class TransferSummary(Setting):
    """For a model's card, so it names no sample."""

    source: str
    """The model that was transferred."""
    n_standards: int
    is_paired: bool
    """The standards were measured on both instruments."""
    measure: Literal["rmse", "misassigned", "distance"]
    """What `before` and `after` are: an RMSE, a share of the standards, or for PCA the distance
    between a standard's two measurements in standard deviations of the training scores."""
    against: Literal["reference", "original"]
    """Reference values, or else the model's answers on the original instrument."""
    before: float
    after: float
    """Each standard under a correction that was chosen and fitted without it."""
    expected_error: float | None
    """For a quantity: the RMSE to expect of new samples on the new instrument."""
    sentence: str


class CorrectedStandard(Schema):
    sample: str
    target: str | float | None
    """What `against` names."""
    before: str | float | None
    after: str | float | None
    """Held out. For PCA, these two are distances."""


class TransferReport(Schema):
    summary: TransferSummary
    label_column: str | None
    standards: list[CorrectedStandard]
    tried: list[Tried]
    suspects: list[str]
    """They disagree grossly with the others."""
    notices: list[Notice]

    @property
    def doubts(self) -> list[str]:
        """The warnings about the new model itself. They name no sample."""
        about_model = ("few_standards", "poor_transfer")
        return [each.message for each in self.notices if each.code in about_model]


class SuggestedStandard(Schema):
    sample: str
    reference: str | float | None
