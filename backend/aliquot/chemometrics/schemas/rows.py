"""A prediction for each row or sample: read as a list, and held as columns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Self, overload

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import ConfigDict, GetCoreSchemaHandler, TypeAdapter
from pydantic_core import CoreSchema, core_schema

from aliquot.chemometrics.arrays import Floats, Indices, Ragged, Targets
from aliquot.schema import Schema

AT_ONCE = 2_000
"""Entries that exist as objects at a time, each some thirty times the size of its columns."""


class Vote(Schema):
    label: str | None
    """Null: no class accepted them (SIMCA)."""
    n: int


class Prediction(Schema):
    model_config = ConfigDict(frozen=True)  # A change would not reach the columns.

    row: int | None
    """Null for an average of replicates, or a sample's verdict; `rows` lists them."""
    rows: list[int] | None = None
    sample: str
    true: str | float | None
    predicted: str | float | None
    scores: list[float | None] | None = None
    """One per class, the highest winning; null for a class that the model never saw."""
    accepted: list[str] | None = None
    """SIMCA: every class that accepts it. For a sample's verdict, those that accept at least as
    many replicates as voted for the verdict."""
    votes: list[Vote] | None = None
    """How many of a sample's replicates got each class, the verdict first."""
    fold: int | None = None
    repeat: int = 0


_ENTRIES = TypeAdapter(list[Prediction])


@dataclass(frozen=True, eq=False, repr=False)
class Predictions(Sequence[Prediction]):
    """Indexing and iterating give `Prediction`s. Work on all entries is quicker on the arrays."""

    rows: Ragged
    is_merged: bool
    """Entries have `rows`, not `row`."""
    samples: Indices
    sample_names: list[str]
    classes: list[str] | None
    """What codes stand for, in no set order. None where the label is a quantity."""
    true: Targets
    """Codes or quantities. -1 and NaN stand for none."""
    predicted: Targets
    repeats: Indices
    scores: Floats | None = None
    """Not finite for a class that the model never saw."""
    folds: Indices | None = None
    accepted: Ragged | None = None
    voted: Ragged | None = None
    votes: Ragged | None = None
    """How many replicates each class of `voted` got."""

    @classmethod
    def of(cls, entries: Sequence[Prediction]) -> Self:
        first = entries[0] if entries else Prediction(row=0, sample="", true=None, predicted=None)
        labels = [each.true for each in entries] + [each.predicted for each in entries]
        has_classes = any(isinstance(each, str) for each in labels)
        code_of: dict[Any, int] = {None: -1}

        def codes(names: Sequence[Any]) -> list[int]:
            return [code_of.setdefault(name, len(code_of) - 1) for name in names]

        values = np.array(codes(labels)) if has_classes else np.array(labels, dtype=float)
        more: dict[str, Any] = {}
        if first.scores is not None:
            more["scores"] = np.array([each.scores for each in entries], dtype=float)
        if first.fold is not None:
            more["folds"] = np.array([each.fold for each in entries])
        if first.accepted is not None:
            more["accepted"] = Ragged.of([codes(each.accepted or ()) for each in entries])
        if any(each.votes for each in entries):
            tallies = [each.votes or () for each in entries]
            more["voted"] = Ragged.of([codes([vote.label for vote in own]) for own in tallies])
            more["votes"] = Ragged.of([[vote.n for vote in own] for own in tallies])
        samples, names = pd.factorize(np.array([each.sample for each in entries], dtype=object))
        made = cls(
            rows=Ragged.of([each.rows or [each.row or 0] for each in entries]),
            is_merged=first.row is None,
            samples=samples,
            sample_names=names.tolist(),
            classes=list(code_of)[1:] if has_classes else None,
            true=values[: len(entries)],
            predicted=values[len(entries) :],
            repeats=np.array([each.repeat for each in entries], dtype=np.intp),
            **more,
        )
        if len(entries) <= AT_ONCE:
            vars(made)["_few"] = list(entries)
        return made

    @classmethod
    def placed(cls, rows: Ragged, names: list[str], labels: NDArray[np.object_]) -> Self:
        """Points of a figure, which predict nothing. Their labels may mix classes and numbers."""
        codes, classes = pd.factorize(labels)
        places, nothing = np.arange(len(rows)), np.full(len(rows), -1)
        return cls(rows, True, places, names, classes.tolist(), codes, nothing, 0 * places)

    def __len__(self) -> int:
        return len(self.samples)

    def take(self, chosen: NDArray[Any] | slice) -> Self:
        """By positions, a mask or a slice."""
        columns = {each.name: getattr(self, each.name) for each in fields(self)}
        taken: dict[str, Any] = {
            name: column.take(chosen) if isinstance(column, Ragged) else column[chosen]
            for name, column in columns.items()
            if isinstance(column, Ragged | np.ndarray)
        }
        return replace(self, **taken)

    def batches(self) -> Iterator[Self]:
        return (self.take(slice(at, at + AT_ONCE)) for at in range(0, len(self), AT_ONCE))

    def labels(self, values: Targets) -> NDArray[np.object_]:
        """`true`, `predicted` or other codes as the user knows them."""
        if self.classes is None:
            return _or_none(values)
        return np.asarray(np.array([*self.classes, None], dtype=object)[values])

    @property
    def true_labels(self) -> NDArray[np.object_]:
        return self.labels(self.true)

    def names(self) -> list[str]:
        """The sample of each entry."""
        return [self.sample_names[code] for code in self.samples.tolist()]

    def sample_ranks(self) -> Indices:
        """Codes from 0 without gaps, in the order of the names."""
        used, inverse = np.unique(self.samples, return_inverse=True)
        names = [self.sample_names[code] for code in used.tolist()]
        ranks: Indices = np.argsort(sorted(range(len(names)), key=names.__getitem__))
        return ranks[inverse]

    def plain(self) -> list[dict[str, Any]]:
        """The fields of each entry."""
        nothing, name_of = [None] * len(self), [*(self.classes or ()), None]
        accepted = self.accepted and [[name_of[code] for code in own] for own in self.accepted]
        votes = self.voted and [
            [{"label": name_of[code], "n": n} for code, n in zip(*own, strict=True)] or None
            for own in zip(self.voted, self.votes or (), strict=True)
        ]
        columns: dict[str, Sequence[Any]] = {
            "row": nothing if self.is_merged else self.rows.values.tolist(),
            "rows": self.rows if self.is_merged else nothing,
            "sample": self.names(),
            "true": self.true_labels.tolist(),
            "predicted": self.labels(self.predicted).tolist(),
            "scores": nothing if self.scores is None else _or_none(self.scores).tolist(),
            "accepted": accepted or nothing,
            "votes": votes or nothing,
            "fold": nothing if self.folds is None else self.folds.tolist(),
            "repeat": self.repeats.tolist(),
        }
        names = tuple(columns)
        return [dict(zip(names, own, strict=True)) for own in zip(*columns.values(), strict=True)]

    @cached_property
    def _few(self) -> list[Prediction]:
        return _ENTRIES.validate_python(self.plain())

    def __iter__(self) -> Iterator[Prediction]:
        for batch in [self] if len(self) <= AT_ONCE else self.batches():
            yield from batch._few

    @overload
    def __getitem__(self, index: int) -> Prediction: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: int | slice) -> Prediction | Self:
        if isinstance(index, slice):
            return self.take(index)
        return self._few[index] if len(self) <= AT_ONCE else self.take(np.array([index]))._few[0]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"<{len(self):,} predictions>"

    @classmethod
    def __get_pydantic_core_schema__(cls, _: object, handler: GetCoreSchemaHandler) -> CoreSchema:
        entries = handler.generate_schema(list[Prediction])
        listed = core_schema.no_info_after_validator_function(cls.of, entries)
        return core_schema.json_or_python_schema(
            listed,
            core_schema.no_info_wrap_validator_function(
                lambda value, parse: value if isinstance(value, cls) else parse(value), listed
            ),
            serialization=core_schema.plain_serializer_function_ser_schema(cls.plain),
        )


def _or_none(values: Floats) -> NDArray[np.object_]:
    return np.asarray(np.where(np.isfinite(values), values, np.array(None)))
