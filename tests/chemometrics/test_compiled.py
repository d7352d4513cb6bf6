"""Machine code on disk saves compiling, and nothing that befalls it stops an analysis."""

import errno
import gc
import runpy

import pytest
from filelock import FileLock
from numba.core.caching import IndexDataCacheFile

from aliquot.chemometrics import compiled

SOURCE = """
from aliquot.chemometrics.compiled import kernel

FACTOR = {}

@kernel("f8(f8)")
def times(value):
    return FACTOR * value
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Gives the kernel as a new process would import it."""
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(compiled, "_KERNELS", [])

    def load(factor=2):
        (path := tmp_path / "times.py").write_text(SOURCE.format(factor), encoding="utf-8")
        return runpy.run_path(str(path), run_name=__name__)["times"]

    return load


def is_from_disk(kernel):
    return bool(kernel.compiled.stats.cache_hits)


@pytest.mark.parametrize(("ending", "share"), [("nbi", 0), ("nbc", 0.5)])
def test_a_file_that_was_cut_short_is_replaced(load, ending, share):
    first = load()
    assert first(4) == 8
    (file,) = first.folder.glob(f"*/*.{ending}")
    file.write_bytes(file.read_bytes()[: int(share * file.stat().st_size)])
    assert load()(4) == load()(4) == 8
    assert is_from_disk(load())


def test_a_full_disk_does_not_stop_a_kernel(load, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(IndexDataCacheFile, "save", fail)
    assert load()(4) == 8


def test_a_process_from_before_an_upgrade_leaves_no_code_for_later_ones(load):
    old, new = load(2), load(3)
    assert (old(4), new(4)) == (8, 12)


def test_code_for_another_processor_does_not_count_as_compiled(load, monkeypatch):
    load()(4)
    assert not compiled.uncompiled_modules()
    monkeypatch.setattr("numpy.show_config", lambda _: {"SIMD Extensions": {"found": ["other"]}})
    load()
    assert compiled.uncompiled_modules() == [__name__]


def test_a_kernel_that_another_process_is_compiling_is_waited_for(load, monkeypatch):
    other, acquire = load(), FileLock.acquire

    def until_the_other_is_done(lock, *arguments, **options):
        other._compile(is_kept=True)
        return acquire(lock, *arguments, **options)

    monkeypatch.setattr(FileLock, "acquire", until_the_other_is_done)
    assert is_from_disk(load())


def test_a_stuck_compiler_does_not_stop_a_kernel(load, monkeypatch):
    monkeypatch.setattr(compiled, "LONGEST_WAIT", 0)
    with FileLock(f"{load().folder}.lock"):
        assert load()(4) == 8
    assert gc.isenabled()
