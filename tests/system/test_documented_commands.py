"""Runs the shell examples of the README and of the API and Windows pages, as they are written."""

import base64
import json
import re
import shutil
import subprocess

import pytest

from tests.support.api import sensor_csv
from tests.support.programs import ROOT, require_program
from tests.support.servers import clean_environment

BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
POWERSHELL = shutil.which("powershell") or shutil.which("pwsh")


def blocks(page, *languages):
    text = (ROOT / page).read_text(encoding="utf-8")
    return [code for language, code in BLOCK.findall(text) if language in languages]


def run(commands, server, folder):
    require_program("curl")
    require_program("jq")
    (folder / "sensors.csv").write_bytes(sensor_csv())
    script = "".join(commands).replace("http://127.0.0.1:8000", server.url)
    done = subprocess.run(
        [require_program("bash"), "-euo", "pipefail", "-c", script],
        cwd=folder,
        env=clean_environment() | {"no_proxy": "127.0.0.1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_readmes_curl_example_prints_cross_validated_metrics(server, tmp_path):
    examples = [code for code in blocks("README.md", "sh", "bash") if "curl " in code]

    metrics = json.loads(run(examples, server, tmp_path))
    assert metrics["n"] == 32
    assert metrics["accuracy"] == metrics["n_correct"] / 32 > 0.5


def test_the_api_page_prints_what_it_shows(server, tmp_path):
    printed = run(blocks("docs/api.md", "sh"), server, tmp_path)
    assert printed.splitlines() == "".join(blocks("docs/api.md", "text")).splitlines()


@pytest.mark.skipif(not POWERSHELL, reason="PowerShell is not installed")
def test_the_windows_page_prints_what_it_shows(server, tmp_path):
    (tour,) = (code for code in blocks("docs/windows.md", "powershell") if "$api" in code)
    tour = tour.replace("http://127.0.0.1:8000", server.url)
    tour = tour.replace("curl.exe -", f"& '{require_program('curl')}' -")
    (tmp_path / "sensors.csv").write_bytes(sensor_csv())
    encoded = base64.b64encode(tour.encode("utf-16-le")).decode()
    done = subprocess.run(
        [POWERSHELL, "-NoProfile", "-OutputFormat", "Text", "-EncodedCommand", encoded],
        cwd=tmp_path,
        env=clean_environment() | {"no_proxy": "127.0.0.1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.stdout == "".join(blocks("docs/windows.md", "text")), done.stderr
    assert (tmp_path / "report.html").exists()
