"""Work that is done once per object, such as a fold's decomposition."""

import gc
from collections.abc import Callable, Hashable
from functools import cached_property, lru_cache, wraps
from typing import Any, TypeVar

from aliquot.tables.table import Table

LARGE_TABLE_CELLS = 2_000_000

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

_clear_caches: list[Callable[[], None]] = []


class Memo:
    @cached_property
    def _known(self) -> dict[Hashable, Any]:
        return {}

    def knows(self, compute: Callable[..., Any]) -> bool:
        return (compute,) in self._known

    def once(self, compute: Callable[..., Value], *arguments: Hashable) -> Value:
        """`compute(self, *arguments)`, computed on first use and kept as long as the object."""
        key = (compute, *arguments)
        if key not in self._known:
            self._known[key] = compute(self, *arguments)
        value: Value = self._known[key]
        return value


def make_room(n_cells: int) -> None:
    """Empties the caches before large work: memory has room for only one large table's copies."""
    if n_cells > LARGE_TABLE_CELLS:
        for clear in _clear_caches:
            clear()
        gc.collect()


def empty_for_room(clear: Callable[[], None]) -> None:
    _clear_caches.append(clear)


def keep_two(compute: Callable[..., Value]) -> Callable[..., Value]:
    """Caches the last two answers, until `make_room`."""
    cached = lru_cache(maxsize=2)(compute)
    empty_for_room(cached.cache_clear)
    return cached


def keep_recent(compute: Callable[[Table, Key], Value]) -> Callable[[Table, Key], Value]:
    """`keep_two` for work on a table."""

    @keep_two
    @wraps(compute)
    def cached(table: Table, key: Key) -> Value:
        make_room(table.features.size)
        return compute(table, key)

    return cached
