import gc
import warnings
from collections.abc import Iterator
from contextlib import contextmanager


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
