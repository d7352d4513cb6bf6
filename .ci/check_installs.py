"""Installs the committed Aliquot in three ways, and uploads, analyses and reports with each.

They are: a wheel with the tested versions, a git URL with the newest, and the wheel with the lowest
that pyproject.toml admits. All are built away from the checkout, with no Node on the PATH. Run it
from the top folder: `PYTHONPATH=. uv run python .ci/check_installs.py`.
"""

import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.api import FOREST, analyse, predict, sensor_csv, upload
from tests.support.programs import ROOT, require_program
from tests.support.servers import Server
from tests.tables.support import xlsx

IN_PARTS = {**FOREST, "n_permutations": 19, "params": {"n_estimators": 10}}
EXPORTS = ("report.html", "results.xlsx", "script.py")
ACCOUNT = {"name": "analyst", "password": "password of analyst"}


def uv(folder: Path, *arguments: object) -> None:
    command = [os.environ["UV"], "--quiet", *map(str, arguments)]
    subprocess.run(command, cwd=folder, env=os.environ | {"PATH": str(folder / "bin")}, check=True)


def use(server: Server) -> str:
    """Goes once through each library that Aliquot stands on. Returns an analysis's headline."""
    with server.client() as client:
        script = re.search(r'src="(/assets/[^"]+)"', client.get("/").text)
        assert script, "The page is not there"
        experiment = upload(client)
        analysis = analyse(client, experiment)
        # Its parts are held and released, where a quick analysis is published at once.
        analyse(client, experiment, IN_PARTS)
        assert predict(client, analysis["id"], sensor_csv())["status"] == "completed"
        upload(client, xlsx(Data=[["sample", "Fe"], ["a", 1.5], ["b", 2.5]]), "iron.xlsx")
        exports = (f"/api/analyses/{analysis['id']}/{name}" for name in EXPORTS)
        for path in (script[1], "/docs", "/openapi.json", "/admin/", "/admin/job/list", *exports):
            client.get(path).raise_for_status()
        server.add_user(**ACCOUNT)
        client.post("/api/session", json=ACCOUNT).raise_for_status()
    assert "Traceback" not in server.log, "The server logged an error"
    return analysis["headline"]


def check(folder: Path, name: str, *requirement: object) -> None:
    uv(folder, "venv", "--python", sys.executable, name)
    uv(folder, "pip", "install", "--python", folder / name, *requirement)
    with Server(folder / f"{name}-run", [folder / name / "bin" / "aliquot"]) as server:
        try:
            print(f"From {name}: {use(server)}")
        except Exception as error:
            error.add_note(server.log)
            raise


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
        # Only what pyproject.toml names is direct: to uv, a wheel's dependencies are not.
        direct = "--requirements", folder / "source" / "pyproject.toml"
        check(folder, "lowest", wheel, *direct, "--resolution", "lowest-direct")


if __name__ == "__main__":
    main()
