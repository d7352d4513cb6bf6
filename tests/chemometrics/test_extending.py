"""The manual's examples, put into a copy of the package as the manual says."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import aliquot
from tests.system.test_documented_commands import ROOT, blocks

EXAMPLES = ("naive_bayes", "divide_by_peak", "neighbourhoods", "subtract_lowest")
METRIC = "worst_class"


def register(registry, package, module, line):
    """The import, and the line as the second of the list."""
    text = registry.read_text(encoding="utf-8")
    text = text.replace("\nfrom aliquot", f"\nfrom {package} import {module}\nfrom aliquot", 1)
    text = re.sub(r"(?m)(^\w.* = \w*\[\n.*\n)", lambda first: f"{first[1]}{line}\n", text, count=1)
    registry.write_text(text, encoding="utf-8")


def test_each_example_passes_the_conformance_suite_once_registered(tmp_path):
    package = shutil.copytree(Path(aliquot.__file__).parent, tmp_path / "aliquot")
    code = blocks("docs/extending.md", "python")
    for source, entry in zip(code[::2], code[1::2], strict=False):
        if named := re.match(r"# ((chemometrics/[\w/]+)/\w+\.py)\n", source):
            file = package / named[1]
            file.write_text(source, encoding="utf-8")
            folder = f"aliquot.{named[2].replace('/', '.')}"
            register(file.with_name("registry.py"), folder, file.stem, entry.splitlines()[-1])

    suite = ["tests/chemometrics/test_conformance.py", "-k", " or ".join([*EXAMPLES, METRIC])]
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-rp", "-p", "no:cacheprovider", *suite],
        cwd=ROOT,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )

    assert run.returncode == 0, run.stdout
    assert re.search(rf"PASSED .*workbook\[{METRIC}\]", run.stdout)
    assert re.search(r"PASSED .*winner\[auto-naive_bayes\]", run.stdout)
    for example in EXAMPLES:
        for check in ("reference", "held_out", "saved", "script", "report"):
            assert re.search(rf"PASSED .*{check}.*\[{example}-", run.stdout), (example, check)
