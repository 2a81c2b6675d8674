"""The TypeScript client, installed from its tarball as a developer would."""

import shutil
import subprocess
from pathlib import Path

from .needs import lacking

ROOT = Path(__file__).parents[2]


def install_client(project):
    """Install the packed client in `project`, with the examples and the browser bundle."""
    if not (shutil.which("npm") and (ROOT / "node_modules/.bin/esbuild").exists()):
        lacking("the TypeScript tools", "install Node.js, then run `make test`")
    shutil.copytree(ROOT / "sdk/examples", project, dirs_exist_ok=True)
    (project / "package.json").write_text('{"type": "module"}')
    pack = ["npm", "pack", "--silent", "--workspace=sdk/typescript", "--pack-destination", project]
    subprocess.run(pack, cwd=ROOT, check=True)
    install = ["npm", "install", "--silent", "--prefer-offline", "--no-audit", "--no-fund"]
    subprocess.run([*install, *project.glob("*.tgz")], cwd=project, check=True)
    shutil.copy(project / "node_modules/duchess-client/dist/duchess-client.js", project)
