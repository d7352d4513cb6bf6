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

    def once(self, compute: Callable[..., Value], *arguments: Hashable) -> Value:
        """`compute(self, *arguments)`, computed on first use and kept as long as the object."""
        key = (compute, *arguments)
        if key not in self._known:
            self._known[key] = compute(self, *arguments)
        value: Value = self._known[key]
        return value


def keep_recent(compute: Callable[[Table, Key], Value]) -> Callable[[Table, Key], Value]:
    """Caches the last two answers. New work on a large table first empties all such caches.

    Each answer holds several copies of its table, and memory has room for only one large one.
    """

    @lru_cache(maxsize=2)
    @wraps(compute)
    def cached(table: Table, key: Key) -> Value:
        if table.features.size > LARGE_TABLE_CELLS:
            for clear in _clear_caches:
                clear()
            gc.collect()
        return compute(table, key)

    _clear_caches.append(cached.cache_clear)
    return cached
