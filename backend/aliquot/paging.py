"""Paged lists: `?offset=&limit=` gives `{items, total, offset, limit}`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

from fastapi import Depends, Query
from pydantic import ConfigDict
from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session

from aliquot.schema import Schema

Item = TypeVar("Item")


class Page(Schema, Generic[Item]):
    # For each `Page[...]`, pydantic would search every frame's source for docstrings.
    model_config = ConfigDict(use_attribute_docstrings=False)

    items: list[Item]
    total: int
    offset: int
    limit: int


@dataclass
class Window:
    offset: Annotated[int, Query(ge=0, lt=2**31)] = 0
    limit: Annotated[int, Query(ge=1, le=500)] = 50


Paging = Annotated[Window, Depends()]


def paginate(
    session: Session, query: Select[Any], window: Window, describe: Callable[[Any], Item]
) -> Page[Item]:
    """One page of an ordered query for a model, each row passed through `describe`."""
    total = session.scalar(select(func.count()).select_from(query.order_by(None).subquery()))
    rows = session.scalars(query.offset(window.offset).limit(window.limit)).all()
    return Page(
        items=[describe(row) for row in rows],
        total=total or 0,
        offset=window.offset,
        limit=window.limit,
    )
