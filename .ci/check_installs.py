"""Installs the committed Aliquot from a wheel and from a git URL, and runs an analysis with each.

Both are built away from the checkout, with no Node on the PATH. Run it from the top folder:
`PYTHONPATH=. uv run python .ci/check_installs.py`.
"""

import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.api import analyse, upload
from tests.support.programs import ROOT, require_program
from tests.support.servers import Server


def uv(folder: Path, *arguments: object) -> None:
    command = [os.environ["UV"], "--quiet", *map(str, arguments)]
    subprocess.run(command, cwd=folder, env=os.environ | {"PATH": str(folder / "bin")}, check=True)


def check(folder: Path, name: str, *requirement: object) -> None:
    uv(folder, "venv", "--python", sys.executable, name)
    uv(folder, "pip", "install", "--python", folder / name, *requirement)
    command = [folder / name / "bin" / "aliquot"]
    with Server(folder / f"{name}-run", command) as server, server.client() as client:
        script = re.search(r'src="(/assets/[^"]+)"', client.get("/").text)
        assert script, "The page is not there"
        for path in (script[1], "/docs", "/admin/"):
            client.get(path).raise_for_status()
        analysis = analyse(client, upload(client))
        client.get(f"/api/analyses/{analysis['id']}/report.html").raise_for_status()
        print(f"From {name}: {analysis['headline']}")


def main() -> None:
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        (folder / "bin").mkdir()
        for program in Path(require_program("git")).parent.iterdir():
            if program.name not in ("node", "nodejs", "npm", "npx"):
                (folder / "bin" / program.name).symlink_to(program)
        subprocess.run(["git", "clone", "--quiet", ROOT, folder / "source"], check=True)

        uv(folder, "build", "source", "--out-dir", "dist")  # A source archive, and from it a wheel.
        (wheel,) = (folder / "dist").glob("*.whl")
        check(folder, "wheel", wheel, "--constraint", ROOT / "constraints.txt")
        check(folder, "git", f"git+{(folder / 'source').as_uri()}")


if __name__ == "__main__":
    main()
