"""Each release, installed from the repository's history with the dependencies that it pinned."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock
from uv import find_uv_bin

from .needs import lacking
from .server import clean_environment

RELEASES = ["14a8dfb", "cd187a1"]  # versions 1.0 and 1.1

ROOT = Path(__file__).parents[2]
SCRIPTS = ROOT / "tests" / "releases" / "scripts"


class Release:
    def __init__(self, commit):
        self.commit, self.folder = commit, Path(sys.prefix, "releases", commit)
        self.source = self.folder / "source"
        self.python = self.folder / "venv" / "bin" / "python"
        self.command = [self.python.with_name("duchess")]

    def install(self):
        """Install this release into its own virtualenv, unless an earlier run has done so."""
        self.folder.parent.mkdir(exist_ok=True)
        with FileLock(f"{self.folder}.lock"):
            if not (done := self.folder / "installed").exists():
                shutil.rmtree(self.folder, ignore_errors=True)
                self._unpack()
                uv, pins = (
                    find_uv_bin(),
                    ["-c", "requirements/serve.txt", "-c", "requirements/test.txt"],
                )
                install = ["pip", "install", "--python", self.python, "--compile-bytecode", *pins]
                for arguments in (
                    ["venv", "-p", sys.executable, "../venv"],
                    [*install, ".", "./sdk"],
                ):
                    subprocess.run([uv, "--quiet", *arguments], cwd=self.source, check=True)
                done.touch()
        return self

    def run(self, script, *arguments):
        """Run one of `scripts/` with only this release importable, and return its JSON output."""
        done = subprocess.run(
            [self.python, "-I", SCRIPTS / script, *map(str, arguments)],
            env=clean_environment() | {"DUCHESS_DATA_DIR": str(self.folder / "data")},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def _unpack(self):
        archive = subprocess.run(["git", "archive", self.commit], cwd=ROOT, capture_output=True)
        if archive.returncode:
            lacking(f"commit {self.commit}", "clone the repository with its whole history")
        self.source.mkdir(parents=True)
        subprocess.run(["tar", "-x"], input=archive.stdout, cwd=self.source, check=True)
