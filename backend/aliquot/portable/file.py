"""A released model as one file of JSON and arrays. Nothing in it is compressed, or is code."""

from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from aliquot.chemometrics.archive import Archive
from aliquot.chemometrics.model.domain.neighbourhoods import FEWEST_SAMPLES
from aliquot.chemometrics.model.prediction.predict import predict
from aliquot.chemometrics.model.stored import StoredModel
from aliquot.chemometrics.schemas.prediction import PredictionResult
from aliquot.portable.card import ModelCard
from aliquot.portable.curves import StoredCurves
from aliquot.portable.intake import INTAKES, Intake
from aliquot.portable.monitoring.advice import Apart, Standing, advise
from aliquot.portable.soundness import check_fit, refusing_nonsense
from aliquot.schema import Name
from aliquot.tables.limits import check_bytes
from aliquot.tables.table import Table

ENDING = ".aliquot"


@dataclass(frozen=True, eq=False)
class ModelFile:
    name: Name
    version: Annotated[int, Field(ge=1, le=1_000_000)]
    card: ModelCard
    intake: Intake
    model: StoredModel | None = None
    curves: StoredCurves | None = None
    """It has one of the two."""

    def predict(
        self, table: Table, is_owners: bool = True, standing: Standing | None = None
    ) -> PredictionResult:
        """Only the owner is told of a training sample's name, or of a copy of its row."""
        result = self._answer(table, is_owners)
        usual_gaps = self.model.whole.usual_gaps if self.model else 0
        apart = self._apart(table)
        result.advice = advise(self.card, result, standing or Standing(), usual_gaps, apart)
        return result

    def _apart(self, table: Table) -> Apart | None:
        model = self.model
        fewest = model and model.card.fewest_averaged
        if not (model and fewest and model.card.label_column) or table.n_samples == table.n_rows:
            return None
        single = replace(model, card=replace(model.card, fewest_averaged=None))
        return Apart(predict(single, table).rows, fewest)

    def _answer(self, table: Table, is_owners: bool) -> PredictionResult:
        if self.model is None:
            assert self.curves is not None
            return self.curves.predict(table)
        return predict(self.model if is_owners else self.model.for_guests(), table)

    @property
    def training_rows(self) -> str | None:
        """Why it holds training rows, if it does."""
        holder = self.model.predictor if self.model else self.curves
        steps = holder.recipe if holder else []
        needs = [f"the step “{step.label}”" for step in steps if step.needs_training_rows]
        if self.model and self.model.predictor.method.needs_training_rows:
            needs.append(self.model.predictor.method.label)
        if not needs and self.model and self.model.card.smallest_class < FEWEST_SAMPLES:
            group = "a class" if self.card.classes else "a table"
            return (
                f"This file holds the averages of {group} of only one or two training samples. "
                "Whoever has the file may read their values from those, though not their names."
            )
        if not needs:
            return None
        return (
            f"This file holds training rows, without their names, since {' and '.join(needs)} "
            "cannot predict without them. Whoever has the file can read their values."
        )


_FILES = Archive(ModelFile, b"ALIQUOT-RELEASE", remedy="Export it again.")


def dump_file(file: ModelFile) -> bytes:
    content = _FILES.dump(file)
    check_bytes(len(content), "The model's file")
    return content


def load_file(content: bytes) -> ModelFile:
    """Refuses a file whose parts do not fit together, or that cannot predict."""
    check_bytes(len(content), "The model's file")
    file = _FILES.load(content)
    with refusing_nonsense():
        check_fit(file.card, file.intake, file.model, file.curves)
    return file


def exported(file: ModelFile) -> bytes:
    """As it leaves the server or the process that made it."""
    return dump_file(replace(file, model=file.model and file.model.without_names()))


def export_stored(content: bytes, name: str) -> bytes:
    """Under today's name. It is not checked again, so that one which fails here can be moved."""
    return exported(replace(_FILES.load(content), name=name))


def stamped(content: bytes, name: str, version: int) -> bytes:
    """A sound file under this name and version."""
    return _FILES.amend(content, {"name": name, "version": version})


@dataclass(frozen=True)
class Packed:
    """A file, with what a server keeps beside it so as never to open it in its own process."""

    content: bytes
    name: str
    version: int
    card: ModelCard
    intake: bytes
    training_rows: str | None


def pack(file: ModelFile) -> Packed:
    intake = INTAKES.dump(file.intake)
    return Packed(dump_file(file), file.name, file.version, file.card, intake, file.training_rows)


def repack(content: bytes) -> Packed:
    return pack(load_file(content))
