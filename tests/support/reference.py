"""Playouts recorded from PySolFC, which are kept outside the repository."""

import json
import os
from pathlib import Path

import pytest

DEFAULT = Path(__file__).resolve().parents[3] / "shared" / "data"


def reference(name):
    path = Path(os.environ.get("DUCHESS_REFERENCE_DATA", DEFAULT)) / name
    if not path.exists():
        pytest.skip(f"needs {name}: set DUCHESS_REFERENCE_DATA to the folder that holds it")
    return [json.loads(line) for line in path.read_text().splitlines()]
