"""Work that is done once per object, such as a fold's decomposition."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, TypeVar

Value = TypeVar("Value")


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
