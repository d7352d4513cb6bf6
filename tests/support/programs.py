"""System programs that some tests need."""

import os
import shutil
import socket
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def missing(reason):
    """Skips the test, or fails it in CI, where everything must be installed."""
    if os.environ.get("CI", "").lower() == "true":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def require_program(*names):
    """The path of the first of these programs that is installed."""
    # Debian keeps PostgreSQL's server programs off the PATH, and nginx off a user's.
    folders = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    search = os.pathsep.join([*folders, os.environ.get("PATH", ""), "/usr/sbin"])
    for name in names:
        if path := shutil.which(name, path=search):
            return path
    return missing(f"{' or '.join(names)} is not installed")


def require_browser():
    # The shell is Chromium without its windows, which take half of the main process's time.
    whole = "chromium", "chromium-browser", "google-chrome", "chrome", "msedge"
    return require_program("chromium-headless-shell", *whole)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, what, seconds=60):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited {seconds} s in vain for {what}"
        time.sleep(0.03)
    return value
