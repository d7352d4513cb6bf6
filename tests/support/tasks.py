"""What tests run in a limited process. It imports this module, so keep it light."""

import ctypes
import errno
import json
import os
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from aliquot.errors import InputError
from aliquot.processes.child import ask_parent, report_progress


def double_the_answer(question):
    print("What a library prints must not reach the pipe.", flush=True)
    return 2 * ask_parent(question)


def refuse():
    raise InputError("The file is empty.", "file")


def stall_halfway(n_bytes=0):
    hoard = b"x" * n_bytes
    while len(hoard) == n_bytes:
        report_progress(0.5)
        time.sleep(0.01)


def stall(pid_file, in_native_code):
    Path(pid_file).write_text(str(os.getpid()), encoding="ascii")
    if not in_native_code:
        time.sleep(600)
    elif sys.platform == "win32":  # A PyDLL keeps the interpreter's lock through the call.
        ctypes.PyDLL("kernel32").Sleep(600_000)
    else:
        ctypes.PyDLL(None).sleep(600)


@dataclass
class RowCounting:
    """A computation that counts the table's rows in each part, or never ends."""

    endless: bool

    def run(self, table, part, progress):
        while self.endless:
            progress(0.5)
            time.sleep(0.01)
        return b"%d" % table().n_rows

    def assemble(self, table, outputs):
        return {"result": json.dumps([int(each) for each in outputs]).encode()}


def stall_with_a_folder():
    from aliquot.processes.scratch import scratch_folder

    with scratch_folder() as folder:
        ask_parent(folder)


def fill_the_disk():
    try:
        raise OSError(errno.ENOSPC, "No space left on device")
    except OSError as error:
        raise RuntimeError("As a library wraps it.") from error
