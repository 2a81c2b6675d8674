import json
import os
import queue
import re
import secrets
import shutil
import signal
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from tests.support.clients import Client, running_race
from tests.support.needs import lacking

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "sdk" / "examples"
ENV = os.environ | {"PYTHONPATH": str(ROOT / "sdk" / "src")}


def run(*command):
    for program in ("curl", "jq") if command[0] == "bash" else command[:1]:
        shutil.which(program) or lacking(program, "install it")
    done = subprocess.run(command, env=ENV, capture_output=True, text=True, timeout=100)
    assert done.returncode == 0, done.stderr
    return done.stdout


def code_block(page, language, server, index=0):
    block = re.findall(f"```{language}\n(.*?)```", (ROOT / page).read_text(), re.S)[index]
    return block.replace("http://127.0.0.1:8000", server.url)


def test_a_person_at_a_terminal_races_the_bot(server):
    assert len((EXAMPLES / "bot.py").read_text().splitlines()) <= 30
    command = [sys.executable, EXAMPLES / "terminal.py", server.url, "Ann"]
    with subprocess.Popen(command, env=ENV, stdin=-1, stdout=-1, text=True) as person:
        link = person.stdout.readline().split()[-1]
        person.stdin.write("draw\nR1-F\n\nstop\n")
        person.stdin.close()
        assert "Greedy bot" in run(sys.executable, EXAMPLES / "bot.py", link)
        screen = person.stdout.read()
    assert "Choose the base first" in screen
    assert "Ann: 1 cards" in screen


def test_the_online_bot_registers_itself_and_takes_a_challenge(server, ann):
    assert len((EXAMPLES / "online_bot.py").read_text().splitlines()) <= 20
    command = [sys.executable, EXAMPLES / "online_bot.py", server.url, name := secrets.token_hex(6)]
    for _ in ("registers", "signs in"):
        env = ENV | {"BOT_PASSWORD": "a long enough phrase"}
        with subprocess.Popen(command, env=env, stderr=-1, text=True) as bot:
            try:
                assert f"{name} is online" in bot.stderr.readline()
                [found] = ann.get(f"/users?name={name}")["results"]
                assert found["bot"]
                ann.post("/challenges", {"to": found["id"]})
                assert "Racing at" in bot.stderr.readline()
            finally:
                bot.send_signal(signal.SIGINT)
        assert bot.returncode == 0


def test_the_announcer_hears_every_public_race(server, ann):
    command = [sys.executable, EXAMPLES / "announcer.py", server.url]
    with subprocess.Popen(command, env=ENV, stdout=-1, text=True) as announcer:
        try:
            assert announcer.stdout.readline() == "Listening.\n"
            race_ids = [running_race(ann, public=True) for _ in range(3)]
            for race_id in race_ids:
                ann.play(race_id, ["stop"])
            unheard = {f"finished: Ann {server.url}/races/{each}\n" for each in race_ids}
            while unheard:
                unheard.discard(announcer.stdout.readline() or pytest.fail("it has stopped"))
        finally:
            announcer.kill()


def test_the_announcer_posts_names_as_text_and_waits_out_a_busy_webhook(server):
    posts, statuses = queue.Queue(), [429]

    class Webhook(BaseHTTPRequestHandler):
        def do_POST(self):
            message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(status := statuses.pop() if statuses else 204)
            self.send_header("Retry-After", "0.1")
            self.end_headers()
            if status == 204:
                posts.put(message)

    with HTTPServer(("127.0.0.1", 0), Webhook) as chat:
        threading.Thread(target=chat.serve_forever, daemon=True).start()
        webhook = f"http://127.0.0.1:{chat.server_port}/secret"
        command = [sys.executable, EXAMPLES / "announcer.py", server.url, webhook]
        with subprocess.Popen(command, env=ENV, stdout=-1, text=True) as announcer:
            try:
                assert announcer.stdout.readline() == "Listening.\n"
                race = Client.guest(server.url, "@everyone [a](b)").post("/races", {"public": True})
                while race["url"] not in (posted := posts.get(timeout=60))["content"]:
                    pass
            finally:
                announcer.kill()
                chat.shutdown()
    assert posted["content"] == rf"waiting: @everyone \[a\](b) {race['url']}"
    assert (posted["allowed_mentions"], statuses) == ({"parse": []}, [])


def test_the_curl_walk_through(server):
    assert '"verified":true' in run("bash", EXAMPLES / "curl.sh", server.url)


def test_the_code_in_the_docs(server):
    assert run(sys.executable, "-c", code_block("sdk/README.md", "python", server)) == "True\n"
    with_asyncio = code_block("sdk/README.md", "python", server, 1)
    assert run(sys.executable, "-c", with_asyncio) == "stopped\n"
    assert '"seq":1' in run("bash", "-ec", code_block("docs/api.md", "sh", server))


def test_node_agrees_with_the_test_vectors():
    assert "14 deals" in run("node", EXAMPLES / "verify.mjs", ROOT / "docs" / "vectors.json")
