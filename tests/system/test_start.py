"""What a server loads. Each of these libraries would slow its start."""

import subprocess
import sys

from tests.support.programs import ROOT

PROGRAM = """
import sys
from aliquot.loading import load
load("aliquot.server")
assert "matplotlib" not in sys.modules
assert "xlsxwriter" not in sys.modules

from tests.chemometrics.builders import check, run, simulated_table
run(simulated_table()), check(simulated_table(), "random_forest")
assert "numba" not in sys.modules
"""


def test_a_server_starts_without_export_libraries_and_only_kernels_load_the_compiler():
    subprocess.run([sys.executable, "-c", PROGRAM], cwd=ROOT, check=True)
