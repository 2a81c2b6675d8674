import json
import random
from contextlib import suppress

import psutil
import pytest

from benchmarks.house_results import wins_on
from duchess_client import Client, rules, verify_replay
from duchess_client.bots import figures
from duchess_client.bots.offline import play_game, seed_of
from tests.support.bots import SDK, TUTORIAL, duchess_bot, evaluate

GREEDY = (TUTORIAL / "step1.py").read_text()


@pytest.fixture
def write(tmp_path):
    def file(source, name="mine.py"):
        (tmp_path / name).write_text(source)
        return tmp_path / name

    return file


def test_a_bot_is_shown_exactly_what_the_server_would_send(server):
    shown = []

    def choose(game):
        shown.append(game)
        return "undo" if game["seq"] == 1 else "stop" if game["seq"] == 30 else game["legal"][-1]

    moves = play_game(choose, "duchess", 7).moves
    client = Client.guest(server.url)
    race = client.create_race(seats=1, countdown_s=0, seed=seed_of(7), undo="safe")
    client.ready(race["id"])
    sent = [client.game(race["id"])]
    sent += [client.move(race["id"], seq, move) for seq, move in enumerate(moves, 1)]
    assert repr([dict(each) for each in shown]) == repr(sent[:-1])
    assert client.history(race["id"]) == {"moves": moves, "games": sent}


def test_the_result_is_the_same_however_the_bot_is_written_and_run(write):
    found = evaluate(TUTORIAL / "step1.py", "--deals", 40, "--jobs", 1)
    low, high = found["interval"]
    assert (found["deals"], found["faults"]) == (40, [])
    assert 0 < low < found["wins"] / 40 < high < 1
    assert [each["wins"] for each in found["house"]] == [
        sum(won) for won in figures.house_wins(40).values()
    ]
    as_a_class = GREEDY.replace("def choose", "def pick") + (
        "class Mine:\n"
        "    seq = 0\n"
        "    async def choose(self, game):\n"
        "        print('thinking')\n"
        "        assert self.seq == game['seq']\n"
        "        self.seq += 1\n"
        "        return pick(game)\n"
    )
    goes_online = GREEDY + "from duchess_client import Bot\nBot(choose).run('', 'Robin', 'secret')"
    both = evaluate(write(as_a_class), write(goes_online, "other.py"), "--deals", 40)
    assert both["wins"] == both["other"]["wins"] == found["wins"]
    assert (both["other"]["lead"]["only_first"], both["other"]["lead"]["only_second"]) == (0, 0)
    assert evaluate(SDK / "examples/online_bot.py", "--deals", 2)["faults"] == []


@pytest.mark.parametrize(
    ("line", "detail"),
    [
        ("1 / 0", "It raised ZeroDivisionError: division by zero (mine.py, line 5)."),
        (
            "return 'redeal'",
            "It chose 'redeal', which is illegal: stock not empty. It could play LEGAL.",
        ),
        ("return None", "It chose None, which is not a move."),
        ("sys.exit(3)", "It raised SystemExit: 3 (mine.py, line 5)."),
        ("os._exit(3)", "Its process ended with the code 3."),
        ("while True: pass", "It timed out, with no answer in 3 s."),
    ],
)
def test_a_fault_loses_that_game_alone_and_its_replay_is_saved(write, tmp_path, line, detail):
    source = f"""import os, sys
from duchess_client import rules
def choose(game):
    if game["board"] == rules.deal("bots-2").play("r1-f").board():
        {line}
    return "r1-f" if game["seq"] == 0 else "stop"
"""
    flags = ["--deals", 3, "--jobs", 1, "--move-seconds", 3, "--save-losses", tmp_path / "lost"]
    found = evaluate(write(source), *flags)
    assert found["deals"] == 3
    detail = detail.replace("LEGAL", ", ".join(rules.deal("bots-2").play("r1-f").legal()))
    assert found["faults"] == [{"deal": 2, "seed": "bots-2", "seq": 2, "detail": detail}]
    saved = (tmp_path / "lost/bots-2.json").read_bytes()
    assert verify_replay(saved)["legal"]
    assert [move for move, _ in json.loads(saved)["players"][0]["moves"]] == ["r1-f", "stop"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def choose(game:", "could not be loaded"),
        ("import nothing_here", "No module named 'nothing_here' (mine.py, line 1)"),
        ("", "has no `choose` function"),
        ("class A:\n  choose = 1\nclass B:\n  choose = 2", "has several bots, A and B"),
        ("import os; os._exit(1)", "could not be loaded. Its process ended"),
    ],
)
def test_a_file_with_no_bot_is_refused_with_the_cause(write, source, cause):
    done = duchess_bot("evaluate", write(source))
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_the_house_bots_published_results_are_todays():
    stored = figures.house_wins(figures.PUBLISHED_DEALS)
    assert {len(won) for won in stored.values()} == {figures.PUBLISHED_DEALS}
    for number in range(1, figures.PUBLISHED_DEALS, 100):
        assert wins_on(seed_of(number)) == [won[number - 1] for won in stored.values()]


def test_the_intervals_hold_the_true_value_19_times_in_20():
    assert figures.win_rate([True] * 50 + [False] * 50)["interval"] == pytest.approx(
        [0.4038, 0.5962], abs=1e-4
    )
    rng, rates, leads = random.Random(1), 0, 0
    for _ in range(1000):
        luck = [rng.random() for _ in range(200)]
        first = [each < 0.5 for each in luck]
        second = [0.05 < each < 0.45 or each > 0.97 for each in luck]
        low, high = figures.win_rate(first)["interval"]
        rates += low < 0.5 < high
        low, high = figures.difference(first, second)["interval"]
        leads += low < 0.07 < high
    assert 930 <= rates <= 975
    assert 930 <= leads <= 975


def test_nothing_that_a_stuck_bot_started_is_left_running(write, tmp_path):
    source = f"""import subprocess, sys
def choose(game):
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
    open({str(tmp_path / "pid")!r}, "w").write(str(child.pid))
    child.wait()
"""
    assert evaluate(write(source), "--deals", 1, "--move-seconds", 2)["faults"]
    with suppress(psutil.NoSuchProcess):
        assert psutil.Process(int((tmp_path / "pid").read_text())).status() == psutil.STATUS_ZOMBIE
