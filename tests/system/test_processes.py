"""The one supervisor of child processes, on real ones."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

import psutil
import pytest

from aliquot.errors import InputError
from aliquot.processes.forks import CAN_FORK
from aliquot.processes.pool import ProcessPool
from aliquot.processes.supervisor import Limits, TaskFailed
from tests.support import tasks
from tests.support.programs import ROOT, wait_until

AMPLE = Limits(seconds=60, memory=10**9)


@pytest.fixture(params=["plain", "preloading", "forking"])
def pool(request, monkeypatch):
    if request.param == "forking" and not CAN_FORK:
        pytest.skip("Processes are forked only on Linux")
    monkeypatch.setattr("aliquot.processes.pool.CAN_FORK", request.param == "forking")
    preload = [] if request.param == "plain" else ["csv"]
    with closing(ProcessPool(2, 150 * 10**6, *preload)) as pool:
        yield pool


def run(pool, task, limits=AMPLE, **callbacks):
    with pool.borrow() as process:
        return process.run(task, limits, **callbacks)


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_process_serves_on_after_a_refusal_and_a_crash(pool):
    pid = run(pool, os.getpid)
    every_byte = bytes(range(256)) * 5000
    assert run(pool, partial(tasks.double_the_answer, every_byte), answer=bytes) == every_byte * 2
    with pytest.raises(InputError, match="The file is empty") as refusal:
        run(pool, tasks.refuse)
    assert refusal.value.problems[0].field == "file"
    with pytest.raises(TaskFailed, match="ZeroDivisionError") as crash:
        run(pool, partial(divmod, 1, 0))
    assert crash.value.cause == "crashed"
    assert run(pool, os.getpid) == pid != os.getpid()


def test_later_modules_are_imported_in_a_pause_between_tasks(tmp_path, monkeypatch):
    for name in ("needed_first", "needed_later"):
        (tmp_path / f"{name}.py").write_text(f"open({str(tmp_path / name)!r}, 'w').close()")
    monkeypatch.syspath_prepend(tmp_path)
    with closing(ProcessPool(1, 10**9, "needed_first", "needed_later")) as pool:
        pid = run(pool, os.getpid)
        assert (tmp_path / "needed_first").exists()
        wait_until((tmp_path / "needed_later").exists, "the import")
        assert run(pool, os.getpid) == pid


@pytest.mark.parametrize(
    ("task", "limits", "cause"),
    [
        (tasks.stall_halfway, Limits(0.3, 10**9), "time"),
        (partial(tasks.stall_halfway, 120 * 10**6), Limits(60, 100 * 10**6), "memory"),
        (partial(os._exit, 1), AMPLE, "died"),
    ],
)
def test_a_process_that_passes_a_limit_or_dies_is_replaced(pool, task, limits, cause):
    pid = run(pool, os.getpid)
    with pytest.raises(TaskFailed) as failure:
        run(pool, task, limits)
    assert failure.value.cause == cause
    wait_until(lambda: has_ended(pid), "the process to end")
    assert run(pool, os.getpid) != pid


def test_progress_arrives_and_an_error_from_its_reader_cancels(pool):
    def interrupt(progress):
        if progress == 0.5:
            raise KeyboardInterrupt

    pid = run(pool, os.getpid)
    with pytest.raises(KeyboardInterrupt):
        run(pool, tasks.stall_halfway, on_tick=interrupt)
    wait_until(lambda: has_ended(pid), "the process to end")


def test_those_who_ask_as_before_get_their_process_back(pool):
    with pool.borrow(), pool.borrow(as_before=True) as first:
        pass
    with pool.borrow(as_before=True) as second:
        assert second is first


def test_processes_start_ahead_of_expected_tasks_and_no_more_than_are_kept():
    with closing(ProcessPool(2, 10**9)) as pool:
        pool.expect(1, "csv")
        pool.expect(9, "csv")
        assert len(pool._idle) == 2
        assert run(pool, partial(eval, "'csv' in __import__('sys').modules"))


def test_many_tasks_share_a_few_processes_and_a_swollen_one_is_not_kept(pool):
    with ThreadPoolExecutor(2) as threads:
        pids = set(threads.map(lambda _: run(pool, os.getpid), range(500)))
    assert len(pids) <= 2

    with pool.borrow() as process:
        process.run(partial(exec, "import sys; sys.hoard = b'x' * 200_000_000"), AMPLE)
    assert not process.alive


@pytest.mark.skipif(not CAN_FORK, reason="Processes are forked only on Linux")
def test_libraries_are_imported_once_for_each_template_and_a_dead_one_is_replaced(
    tmp_path, monkeypatch
):
    imports = tmp_path / "imports"
    (tmp_path / "library.py").write_text(f"open({str(imports)!r}, 'a').write('.')")
    monkeypatch.syspath_prepend(tmp_path)

    def template_of_one_that_ends():
        with pool.borrow() as process:
            pid, template = process.run(os.getpid, AMPLE), process.run(os.getppid, AMPLE)
            process.kill()
        wait_until(lambda: not psutil.pid_exists(pid), "the template to reap it")
        return template

    with closing(ProcessPool(1, 10**9, "library")) as pool:
        (first,) = {template_of_one_that_ends() for _ in range(4)}
        assert imports.read_text() == "."

        survivor = run(pool, os.getpid)
        psutil.Process(first).kill()
        wait_until(lambda: has_ended(first), "the template to end")
        with pool.borrow() as process:
            assert process.run(os.getpid, AMPLE) == survivor
            process.kill()
        second = template_of_one_that_ends()
        assert imports.read_text() == ".."
    assert has_ended(second)


def test_ctrl_c_is_left_to_the_parent(pool):
    assert run(pool, partial(signal.getsignal, signal.SIGINT)) == signal.SIG_IGN


def test_a_process_starts_without_any_large_library(pool):
    loaded = run(pool, partial(eval, "list(__import__('sys').modules)"))
    assert not {"numpy", "pydantic", "psutil"} & set(loaded)


def script(folder, *lines):
    """A command that runs the lines as a user would write them, with no `__main__` guard."""
    path = folder / "script.py"
    path.write_text("\n".join([f"import sys; sys.path.append({str(ROOT)!r})", *lines]), "utf-8")
    return [sys.executable, path]


@pytest.mark.parametrize(("in_native_code", "seconds"), [(False, 600), (True, 3)])
def test_a_busy_process_does_not_outlive_a_killed_parent(tmp_path, in_native_code, seconds):
    pid_file = tmp_path / "pid"
    command = script(
        tmp_path,
        "from functools import partial",
        "from aliquot.processes.supervisor import LimitedProcess, Limits",
        "from tests.support.tasks import stall",
        f"task = partial(stall, {str(pid_file)!r}, {in_native_code})",
        f"LimitedProcess().run(task, Limits({seconds}, 10**9))",
    )
    with subprocess.Popen(command) as parent:
        pid = wait_until(lambda: pid_file.exists() and pid_file.read_text("ascii"), "the task")
        parent.kill()
    wait_until(lambda: has_ended(int(pid)), "the orphan to end")


@pytest.mark.skipif(not hasattr(os, "fork"), reason="Needs fork")
def test_a_forked_script_gets_processes_of_its_own(tmp_path):
    command = script(
        tmp_path,
        "import os",
        "from aliquot.processes.pool import ProcessPool",
        "from aliquot.processes.supervisor import Limits",
        "pool = ProcessPool(1, 10**9)",
        "def helper():",
        "    with pool.borrow() as process:",
        "        return process.run(os.getpid, Limits(30, 10**9))",
        "first = helper()",
        "if os.fork():",
        "    os.wait()",
        "print(helper() == first)",
    )
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=True)
    assert done.stdout.split() == ["False", "True"]
    assert "Error" not in done.stderr


def test_a_process_that_is_killed_leaves_no_temporary_folder(pool):
    pid, folders = run(pool, os.getpid), []

    def kill(folder):
        assert Path(folder).is_dir()
        folders.append(folder)
        psutil.Process(pid).kill()

    with pytest.raises(TaskFailed, match="died"):
        run(pool, tasks.stall_with_a_folder, answer=kill)
    assert [Path(each).exists() for each in folders] == [False]


def test_a_full_disk_is_named_and_is_no_crash(pool):
    with pytest.raises(InputError, match="disk for temporary files is full"):
        run(pool, tasks.fill_the_disk)
