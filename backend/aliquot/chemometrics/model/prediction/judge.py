"""A verdict for each new row and sample, and the rows that it rests on."""

from dataclasses import replace
from functools import cache

import numpy as np

from aliquot.chemometrics.arrays import Floats, Indices, Mask, members_of
from aliquot.chemometrics.assembly.evaluation import Predicted
from aliquot.chemometrics.model.analysed import place
from aliquot.chemometrics.model.domain.ruler import FAR
from aliquot.chemometrics.model.prediction.arrivals import Arrivals
from aliquot.chemometrics.model.prediction.instrument import share_a_shift
from aliquot.chemometrics.model.stored import StoredModel
from aliquot.chemometrics.schemas.prediction import Answer, NewPrediction, Reason
from aliquot.chemometrics.schemas.records import Interval, Prediction
from aliquot.errors import listing
from aliquot.tables.combine.file_names import FILE_COLUMN

NO_ANSWER = Answer(predicted=None, scores=None, accepted=None, votes=None, interval=None)


def _mean(rows: Floats) -> Floats:
    """Most entries have one row, where NumPy's mean would be much of their cost."""
    return np.asarray(rows[0] if len(rows) == 1 else rows.mean(axis=0))


class Judge:
    """Rows and masks are those of the arrivals' `data`."""

    def __init__(self, model: StoredModel, new: Arrivals) -> None:
        card, predictor, domain = model.card, model.predictor, new.reach.domain
        fix = model.transfer and model.transfer.correction
        processed = fix.for_domain(new.processed) if fix else new.processed
        inputs = predictor.inputs(processed)
        self._new, self._domain, self._limit = new, domain, cache(domain.sample_limit)
        self._position = np.full(len(new.data), -1)
        """Of each row among the usable ones."""
        self._position[new.usable] = np.arange(len(new.usable))
        has_more = predictor.has_selection and not new.lacks_dropped_features
        self._scaled = predictor.scale(processed) if has_more else inputs
        self._ratios = domain.ratios(self._scaled)
        self._coordinates = place(predictor.axes, inputs).T
        self._row_error, self._mean_error = card.row_errors, card.mean_errors
        self._samples = sorted(members_of(new.data.samples), key=lambda rows: int(rows[0]))
        self.counts = self._choose_replicates()
        """Whether a row has a say in its sample's verdict."""
        self._answers: Predicted | None = None
        if card.task != "exploration":
            if fix and fix.only_for_domain:
                inputs = predictor.inputs(new.processed)
            predicted, scores = predictor.predict(inputs)
            if fix and card.task == "regression":
                predicted, scores = fix.quantities(predicted), fix.quantities(scores)
            self._answers = Predicted(
                replace(new.data, classes=card.classes),
                new.usable,
                predicted,
                scores,
                repeats=np.zeros_like(new.usable),
                accepted_from=predictor.method.accepted_from,
            )

    def _choose_replicates(self) -> Mask:
        """Not those without an answer of their own, as long as the sample has better ones.

        Far rows go only as a minority: otherwise it is the sample that is far.
        """
        counts, is_far = self._position >= 0, self._ratios.max(axis=1)[self._position] > FAR
        for rows in self._samples:
            if len(sound := rows[counts[rows] & ~self._new.is_incomplete[rows]]):
                counts[rows] = False
                counts[sound] = ~is_far[sound] | (is_far[sound].mean() >= 0.5)
        return counts

    @property
    def is_shifted_batch(self) -> bool:
        """Whether nearly all samples lie outside the domain in one direction."""
        if np.mean(self._ratios[:, 0] > 1) < 0.5:
            return False
        counted = (self._position[rows[self.counts[rows]]] for rows in self._samples)
        means = np.array([self._scaled[places].mean(axis=0) for places in counted if len(places)])
        return share_a_shift(self._domain.ruler.residuals(means), self._domain.limits[0])

    def answers(self, wanted: Mask) -> Predicted | None:
        """What the model says of these rows, be it withheld or not."""
        kept = wanted[self._new.usable]
        if (every := self._answers) is None or not kept.any():
            return None
        arrays = ("rows", "predicted", "scores", "repeats")
        return replace(every, **{name: getattr(every, name)[kept] for name in arrays})

    def rows(self) -> list[NewPrediction]:
        listed = self._answers.listed() if self._answers else []
        answers = dict(zip(self._new.usable.tolist(), listed, strict=False))
        data, rows = self._new.data, np.arange(len(self._new.data))
        return [
            self._entry(rows[row, None], answers.get(row), data.averaged) for row in rows.tolist()
        ]

    def samples(self) -> list[NewPrediction]:
        data, counted = self._new.data, self.answers(self.counts)
        answers = {each.sample: each for each in counted.listed_by_sample()} if counted else {}
        return [
            self._entry(rows, answers.get(data.sample_names[data.samples[rows[0]]]), True)
            for rows in self._samples
        ]

    def _entry(self, rows: Indices, said: Prediction | None, is_merged: bool) -> NewPrediction:
        new, data = self._new, self._new.data
        sample = data.sample_names[data.samples[rows[0]]]
        counted = rows[self.counts[rows] if is_merged else self._position[rows] >= 0]
        used = {each for row in counted for each in data.table_rows[row]}
        table_rows = new.rows_of_sample[sample] if is_merged else data.table_rows[rows[0]]
        labels = {new.labels[row] for row in rows} - {None}
        distance, reason = self._locate(counted)
        answer, error = self._answer(said, len(counted))
        is_withheld = said is not None and (reason == "incomplete" or (distance or 0) > FAR)
        files, places = new.table.annotations.get(FILE_COLUMN), self._position[counted]
        return NewPrediction(
            **vars(NO_ANSWER if is_withheld else answer),
            extrapolated=answer if is_withheld else None,
            expected_error=None if is_withheld else error,
            row=None if is_merged else table_rows[0],
            rows=table_rows if is_merged else None,
            left_out=[row for row in table_rows if used and row not in used],
            sample=sample,
            file=files and listing(dict.fromkeys(files.text[row] for row in table_rows)),
            true=labels.pop() if len(labels) == 1 else None,
            in_domain=reason is None,
            distance=distance,
            reason=reason,
            n_filled=int(new.n_filled[counted if used else rows].sum()),
            coordinates=_mean(self._coordinates[places]).tolist() if used else None,
        )

    def _answer(self, said: Prediction | None, n_rows: int) -> tuple[Answer, float | None]:
        """With its expected error."""
        if said is None:
            return NO_ANSWER, None
        value, error, interval = said.predicted, None, None
        errors = self._mean_error if n_rows > 1 else self._row_error
        if errors is not None and isinstance(value, float):
            error, interval = errors[0], Interval(low=value - errors[1], high=value + errors[1])
        given = {"scores": said.scores, "accepted": said.accepted, "votes": said.votes}
        return Answer(predicted=value, interval=interval, **given), error

    def _locate(self, rows: Indices) -> tuple[float | None, Reason | None]:
        if not len(rows):
            return None, "unusable"
        ratios = self._ratios[self._position[rows]] / self._limit(len(rows))
        distance = float(_mean(ratios.max(axis=1)))
        if self._new.is_incomplete[rows].all():
            return distance, "incomplete"
        return distance, self._domain.reason(ratios.mean(axis=0)) if distance > 1 else None
