"""Running `duchess-bot` from the checkout."""

import json
import os
import subprocess
import sys
from pathlib import Path

SDK = Path(__file__).parents[2] / "sdk"
TUTORIAL = SDK / "tutorial"
DUCHESS_BOT = [sys.executable, "-c", "from duchess_client.bots.cli import main; main()"]
ENV = os.environ | {"PYTHONPATH": str(SDK / "src")}


def duchess_bot(*arguments):
    command = [*DUCHESS_BOT, *map(str, arguments)]
    return subprocess.run(command, env=ENV, capture_output=True, text=True, timeout=500)


def evaluate(*arguments):
    done = duchess_bot("evaluate", *arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
