"""How the standards fare before and after, each under a correction that never saw it."""

from collections import Counter
from dataclasses import replace
from typing import Literal

import numpy as np
from scipy.special import stdtrit

from aliquot.chemometrics.arrays import Floats
from aliquot.chemometrics.model.correction import Correction
from aliquot.chemometrics.model.prediction.labels import Label
from aliquot.chemometrics.model.stored import Card, Errors
from aliquot.chemometrics.model.transfer.choosing import distances
from aliquot.chemometrics.model.transfer.standards import Standards
from aliquot.chemometrics.schemas.transfer import CorrectedStandard

Measure = Literal["rmse", "misassigned", "distance"]
MEASURES: dict[str, Measure] = {
    "regression": "rmse",
    "classification": "misassigned",
    "exploration": "distance",
}


class Outcome:
    def __init__(self, standards: Standards, held_out: list[Correction]) -> None:
        self._standards, self._card = standards, standards.model.card
        self.measure = MEASURES[self._card.task]
        samples, targets = standards.samples, [each.label for each in standards.samples]
        self.has_references = self.measure != "distance" and None not in targets
        originals = enumerate(standards.originals or [])
        self._originally = [self._verdict(each.rows, i) for i, each in originals]
        if not self.has_references:
            targets = self._originally
        self._corrected = [
            (fix, fix.for_answers(each.rows)) for fix, each in zip(held_out, samples, strict=True)
        ]
        self.standards = [
            CorrectedStandard(
                sample=each.name,
                target=targets[i],
                before=self._verdict(each.rows, i),
                after=self._verdict(rows, i, fix),
            )
            for i, (each, (fix, rows)) in enumerate(zip(samples, self._corrected, strict=True))
        ]
        self.before = self._error([each.before for each in self.standards])
        self.after = self._error([each.after for each in self.standards])

    def _quantities(self, rows: Floats, fix: Correction | None) -> Floats:
        answers = self._standards.answers(rows)
        return answers if fix is None else fix.quantities(answers)

    def _verdict(self, rows: Floats, index: int, fix: Correction | None = None) -> Label:
        """The mean of a sample's replicates, or their majority."""
        standards = self._standards
        if self.measure == "distance":
            return float(distances(standards, rows.mean(axis=0) - standards.anchors[index]))
        if self._card.classes is None:
            return float(self._quantities(rows, fix).mean())
        code = Counter(standards.answers(rows).tolist()).most_common(1)[0][0]
        return self._card.classes[code] if code >= 0 else None

    def _error(self, answers: list[Label]) -> float:
        targets = [each.target for each in self.standards]
        if self.measure == "misassigned":
            return float(np.mean(np.array(answers) != np.array(targets)))
        return _root_mean_square(np.array(answers, dtype=float) - np.array(targets, dtype=float))

    def card(self) -> Card:
        """With the errors to expect on the new instrument."""
        if self.measure != "rmse":
            return self._card
        targets = np.array([each.target for each in self.standards], dtype=float)
        misses = [
            self._quantities(rows, fix) - target
            for (fix, rows), target in zip(self._corrected, targets, strict=True)
        ]
        return replace(
            self._card,
            row_errors=self._expected(self._card.row_errors, np.concatenate(misses)),
            mean_errors=self._expected(self._card.mean_errors, np.array([*map(np.mean, misses)])),
        )

    def _expected(self, validated: Errors, misses: Floats) -> Errors:
        """No better than on the original instrument, and with what the standards cannot show.

        That is as much as they did better there than unseen samples do: all of the model's error
        where its own answers are the targets, and some where it was trained on them.
        """
        if validated is None:
            return None
        shown = self._error(self._originally) if self._originally else validated[0]
        unseen = np.sqrt(max(0, validated[0] ** 2 - shown**2))
        rmse = max(validated[0], float(np.hypot(_root_mean_square(misses), unseen)))
        return rmse, max(validated[1], float(stdtrit(len(self.standards), 0.975)) * rmse)


def _root_mean_square(values: Floats) -> float:
    return float(np.sqrt(np.mean(values**2)))
