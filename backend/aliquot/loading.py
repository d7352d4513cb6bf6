import gc
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module


@contextmanager
def loading_libraries() -> Iterator[None]:
    """Hides what the imports inside it make from the garbage collector.

    Those objects never die. Walking through them slows the start, and later stalls requests.
    """
    # Its docstrings hold LaTeX, of which Python warns where the installer left no bytecode.
    warnings.filterwarnings("ignore", category=SyntaxWarning, module=".*chemotools")
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def load(module: str) -> None:
    """Imports a module that brings the large libraries."""
    with loading_libraries():
        import_module(module)


# CPython keeps frames in blocks of 16 kB, and maps and unmaps one whenever a call crosses an edge,
# as deep imports do up to 50,000 times. A frame this large gets a block with room for all of them.
load.__code__ = load.__code__.replace(co_stacksize=2**16)
