"""docs/bots.md, followed from its first step to a rating."""

import re
import secrets
import signal
import subprocess

import pytest

from duchess_client import Client
from tests.support.bots import DUCHESS_BOT, ENV, SDK, TUTORIAL, evaluate

PAGE = (SDK.parent / "docs/bots.md").read_text()
STEPS = sorted(TUTORIAL.glob("step*.py"))


def test_the_page_shows_each_steps_file():
    blocks = re.findall(r"```python\n(.*?)```", PAGE, re.S)
    assert [each.read_text() for each in STEPS] == blocks[: len(STEPS)]
    assert len(blocks[0].splitlines()) == 10


@pytest.mark.slow
@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.name)
def test_each_step_wins_as_often_as_the_page_says(step):
    found = evaluate(step, "--deals", 1000)
    assert found["faults"] == []
    assert re.search(rf"## {step.stem[-1]}\. .*: {found['win_rate']:.1%}\n", PAGE)
    assert (found["house"][2]["lead"]["interval"][0] > 0) == (step == STEPS[-1])


def test_the_last_step_earns_a_rating(server):
    name = secrets.token_hex(6)
    command = [*DUCHESS_BOT, "run", STEPS[-1], server.url, name, "--seek", "2", "--pause", "0"]
    env = ENV | {"BOT_PASSWORD": "a long enough phrase"}
    with subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) as bot:
        try:
            log = ""
            while "stays online" not in log:
                log += bot.stderr.readline() or pytest.fail(log)
        finally:
            bot.send_signal(signal.SIGINT)
    assert (bot.returncode, log.count("Its rating went from")) == (0, 2)
    [own] = [
        row for row in Client(server.url).leaderboard(bots=True) if row["user"]["name"] == name
    ]
    assert (own["races"], own["house_level"]) == (2, None)
    assert f"to {own['rating']}." in log
