"""Kills every kind of process during 200 analyses: `python -m benchmarks.faults`.

Needs PostgreSQL and Redis installed, and starts its own of each on loopback.
"""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.faults import FaultReport, run_embedded, run_lab


def row(name: str, report: FaultReport) -> str:
    cells = [
        name,
        ", ".join(report.faults),
        f"{report.n_equal} of {report.n_analyses}",
        report.n_completed_twice,
        f"{report.n_parts_interrupted} of {report.n_parts}",
        f"{report.undisturbed_seconds:.0f} s",
        f"{report.seconds:.0f} s",
    ]
    return f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--analyses", type=int, default=200)
    count = parser.parse_args().analyses
    print(
        "| Set-up | Killed | Same result | Finished twice | Parts run again | Calm | With faults |"
    )
    print("|---|---|---|---|---|---|---|")
    unharmed = True
    for name, run in (("PostgreSQL, Redis, 2 workers", run_lab), ("Embedded", run_embedded)):
        with TemporaryDirectory() as folder:
            report = run(Path(folder), count)
        print(row(name, report), flush=True)
        unharmed &= report.n_equal == count and not report.n_completed_twice
    sys.exit(not unharmed)


if __name__ == "__main__":
    main()
