"""Loops compiled to machine code. Only this module knows Numba, and loads it at the first call."""

import gc
import hashlib
import inspect
import os
import shutil
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, TypeVar, cast

import numpy as np
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])

LONGEST_WAIT = 20
"""Seconds."""
_KERNELS: list["_Kernel"] = []
_loading = threading.RLock()
_CACHE_FAULTS = OSError, EOFError, UnpicklingError
"""The disk is full, or a file was cut short."""


class _Kernel:
    def __init__(self, function: Callable[..., Any], signature: str | None, reorder: bool) -> None:
        self.function, self.signature, self._reorder = function, signature, reorder
        # Read at once, since an upgrade may replace the file while this code is still in use.
        self._path = Path(inspect.getfile(function))
        self._source = self._path.read_bytes() if signature else b""

    def __call__(self, *arguments: Any) -> Any:
        return self.compiled(*arguments)

    @property
    def _numba_type_(self) -> Any:
        """By this, one kernel can call another."""
        return self.compiled._numba_type_

    @cached_property
    def folder(self) -> Path:
        """Outside the package, which may be read-only. Other code or processors get another."""
        processor = np.show_config("dicts").get("SIMD Extensions")
        versions = f"{self._path} {sys.version} {version('numba')} {processor}"
        digest = hashlib.sha256(f"{versions} {self.function.__name__}".encode() + self._source)
        root = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("aliquot", appauthor=False)
        return Path(root, "kernels", digest.hexdigest()[:16])

    @property
    def is_on_disk(self) -> bool:
        return any(self.folder.glob("*/*.nbc"))

    @cached_property
    def compiled(self) -> Any:
        with _loading, ExitStack() as held:
            if gc.isenabled():  # It would take a quarter of the compiler's time.
                gc.disable()
                held.callback(gc.enable)
            if self.signature is not None and not self.is_on_disk:
                from filelock import FileLock

                # What another process is compiling is sooner read from disk, unless that is stuck.
                with suppress(OSError, NotImplementedError):
                    held.enter_context(FileLock(f"{self.folder}.lock", timeout=LONGEST_WAIT))
            try:
                return self._compile(is_kept=self.signature is not None)
            except _CACHE_FAULTS:
                shutil.rmtree(self.folder, ignore_errors=True)
                return self._compile(is_kept=False)

    def _compile(self, is_kept: bool) -> Any:
        import numba

        dispatcher: Any = cast(Any, numba).njit(
            error_model="numpy",
            # A subroutine takes this from its caller.
            **{"fastmath": {"reassoc", "contract", "nsz"}} if self._reorder else {},
            nogil=True,  # So that a process notices its parent's end in the midst of a kernel.
            no_cfunc_wrapper=True,
            no_cpython_wrapper=self.signature is None,
        )(self.function)
        if is_kept:
            settings = vars(numba.config)
            usual, settings["CACHE_DIR"] = settings["CACHE_DIR"], str(self.folder)
            with suppress(RuntimeError):  # No folder can be written.
                dispatcher.enable_caching()
            settings["CACHE_DIR"] = usual
        if self.signature is not None:
            dispatcher.compile(self.signature)
            dispatcher.disable_compile()
        return dispatcher


def kernel(signature: str, reorder: bool = False) -> Callable[[Function], Function]:
    """Compiles a function for this one Numba signature, and keeps the machine code on disk.

    With `reorder`, sums may be taken in any order, which is quicker but rounds by the processor.
    """

    def register(function: Function) -> Function:
        _KERNELS.append(_Kernel(function, signature, reorder))
        return cast(Function, _KERNELS[-1])

    return register


def subroutine(function: Function) -> Function:
    """For a function that only kernels of the same file call. It is compiled into them."""
    return cast(Function, _Kernel(function, None, False))


def uncompiled_modules() -> list[str]:
    """Those imported so far that have a kernel whose machine code is not on disk."""
    cold = (each for each in _KERNELS if not each.is_on_disk)
    return list(dict.fromkeys(each.function.__module__ for each in cold))


def compile_modules(names: list[str]) -> None:
    for name in names:
        __import__(name)
    for each in _KERNELS:
        _ = each.compiled
