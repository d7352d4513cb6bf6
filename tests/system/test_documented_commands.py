"""Runs the shell examples of the README and of the API page, as they are written."""

import json
import re
import subprocess

from tests.support.api import sensor_csv
from tests.support.programs import ROOT, require_program
from tests.support.servers import clean_environment

BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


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
