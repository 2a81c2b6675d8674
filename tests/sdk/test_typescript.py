import json
import os
import random
import re
import secrets
import subprocess
import sys
import threading
from copy import deepcopy

import pytest

from games import clock
from games.engine.deals import deal
from games.engine.game import GameState, UndoRule
from games.engine.moves import MOVES
from games.engine.replay.signatures import read_keys, sign
from games.engine.replay.verdict import verdict
from games.engine.seeds import commitment
from games.engine.standings import places
from games.engine.variants import VARIANTS
from games.models import Token
from tests.support.clients import Client, running_race
from tests.support.lines import WIN
from tests.support.needs import eventually
from tests.support.oauth import App, Person
from tests.support.ports import free_port
from tests.support.replays import KEY, KEY_SET, sample_replay
from tests.support.typescript import ROOT

PRELUDE = """
    import assert from "node:assert/strict";
    import { readFileSync } from "node:fs";
    import { Client, Unreachable, verifyReplay } from "duchess-client";
    const given = JSON.parse(readFileSync(0, "utf8"));
"""


@pytest.fixture
def node(node_project):
    """Runs a module's source, in which `given` holds these values, and returns what it prints."""

    def run(source, **given):
        command = [
            "node",
            "--input-type=module",
            "--eval",
            source if not given else PRELUDE + source,
        ]
        options = {"input": json.dumps(given), "capture_output": True, "text": True, "timeout": 200}
        done = subprocess.run(command, cwd=node_project, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def test_it_races_the_python_bot_to_a_replay_verified_offline(server, node_project):
    name = secrets.token_hex(6)
    bot = (
        "from duchess_client import Bot\n"
        "choose = lambda game: game['legal'][0] if game['legal'] and game['seq'] < 9 else 'stop'\n"
        f"Bot(choose, pause_s=0).run({server.url!r}, {name!r}, 'a long enough phrase')"
    )
    env = os.environ | {"PYTHONPATH": str(ROOT / "sdk/src")}
    with subprocess.Popen([sys.executable, "-c", bot], env=env, stderr=-1, text=True) as process:
        try:
            assert "is online" in process.stderr.readline()
            command = ["node", "challenger.mjs", server.url, name]
            said = subprocess.check_output(command, cwd=node_project, text=True, timeout=100)
        finally:
            process.kill()
    assert re.fullmatch(rf"([12]\. (Challenger|{name}): \d+\n){{2}}Verified: true\n", said)


def test_the_readme_runs_and_the_types_catch_mistakes(server, node, node_project):
    code = re.search("```js\n(.*?)```", (ROOT / "sdk/typescript/README.md").read_text(), re.S)[1]
    assert node(code.replace("http://127.0.0.1:8000", server.url)) == "true\n"
    mistakes = """
        // @ts-expect-error
        client.createRace({ seats: "two" });
        // @ts-expect-error
        (await client.getMe()).rating;
    """
    (node_project / "typed.ts").write_text(code + mistakes)
    flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"]
    done = subprocess.run(
        [ROOT / "node_modules/.bin/tsc", *flags, "typed.ts"], cwd=node_project, capture_output=True
    )
    assert done.returncode == 0, done.stdout


def test_moves_whose_answers_are_lost_are_played_once(node, line, ann):
    race_id = running_race(ann)

    def seq():
        return ann.get(f"/races/{race_id}/game")["seq"]

    def lose_the_answers():
        eventually(lambda: ann.get("/me")["name"] == "Connected", timeout=60)
        line.holding = True
        ann.call("PATCH", "/me", {"name": "Go"})
        eventually(lambda: seq() == 40)
        line.cut()
        line.mend()

    threading.Thread(target=lose_the_answers).start()
    source = """
        const direct = new Client(given.direct, given.token);
        const live = await new Client(given.url, given.token).connect(given.race);
        await assert.rejects(live.play("redeal", "draw", "draw"), { code: "illegal_move" });
        await live.play(given.moves[0]);
        await direct.rename({ name: "Connected" });
        while ((await direct.getMe()).name !== "Go");
        assert.equal((await live.play(...given.moves.slice(1, 40))).seq, 40);
        assert.equal((await live.play(...given.moves.slice(40))).status, "won");
        assert.equal((await live.waitForFinish()).players[0].place, 1);
        live.close();
    """
    node(source, url=line.url, direct=ann.url, token=ann.token, race=race_id, moves=WIN)


def test_events_and_moves_outlast_a_restart(node, own_server):
    server = own_server().start()
    ann = Client.guest(server.url)
    race_id = running_race(ann, public=True)

    def restart():
        eventually(lambda: ann.get(f"/races/{race_id}/game")["seq"] >= 20, timeout=60)
        server.kill()
        server.start()

    (restarting := threading.Thread(target=restart)).start()
    source = """
        const client = new Client(given.url, given.token, { patienceMs: 150_000 });
        const [live, events] = [await client.connect(given.race), client.events("public")];
        let greetings = 0;
        events.on(({ type }) => (greetings += type === "watching"));
        const finished = (async () => {
            for await (const { race } of events) if (race?.status === "finished") return;
        })();
        for (const move of given.moves.slice(0, -1)) {
            await live.play(move);
            if (greetings < 2) await new Promise((resolve) => setTimeout(resolve, 20));
        }
        while (greetings < 2) await new Promise((resolve) => setTimeout(resolve, 20));
        assert.equal((await live.play(given.moves.at(-1))).status, "won");
        await finished;
        live.close();
        events.close();
    """
    node(source, url=server.url, token=ann.token, race=race_id, moves=WIN)
    restarting.join()


def test_lists_streams_and_refusals(node, server):
    source = """
        const client = await Client.guest(given.url);
        const [me, since, made] = [await client.getMe(), new Date().toISOString(), []];
        for (let count = 0; count < 22; count++) {
            const options = { seats: 1, countdown_s: 0, public: true, seed: "a\\u2028b" };
            const { id } = await client.createRace(options);
            await client.setReady(id);
            await client.move(id, { seq: 1, move: "stop" });
            made.push(id);
        }
        const gather = async (items, field) => {
            const found = [];
            for await (const item of items) found.push(item[field]);
            return found.filter((id) => made.includes(id));
        };
        assert.deepEqual(await gather(client.streamReplays({ since }), "race"), made);
        const listed = client.all(client.listRaces({ player: me.id }));
        assert.equal((await gather(listed, "id")).length, 22);
        assert.equal((await gather(client.streamFinishedRaces(me.id), "id")).length, 22);

        await assert.rejects(client.getRace("../me"), { code: "not_found" });
        await assert.rejects(client.connect("nothing"), { code: "not_found" });
        const stranger = new Client(given.url, "wrong");
        await assert.rejects(stranger.connect(made[0]), { code: "unauthenticated" });
        const watching = await (await Client.guest(given.url)).connect(made[0]);
        await assert.rejects(watching.waitForStart(), { code: "not_a_player" });
        watching.close();
        const away = new Client(given.nowhere, undefined, { patienceMs: 300 });
        await assert.rejects(away.getKeys(), Unreachable);
        await assert.rejects(away.connect(made[0]), Unreachable);
        assert.throws(() => verifyReplay("{}"), /not a whole replay/);
    """
    node(source, url=server.url, nowhere=f"http://127.0.0.1:{free_port()}")


def test_a_sign_in_outlasts_a_failed_refresh_and_ends_when_revoked(node, server):
    app, person = App(server.url), Person(server.url)
    source = """
        const { OAuth } = await import("duchess-client");
        let kept = JSON.stringify({ ...given.tokens, refreshAt: 0 });
        const storage = {
            getItem: () => kept,
            setItem: (_, text) => (kept = text),
            removeItem: () => (kept = null),
        };
        const app = new OAuth(given.url, { clientId: given.app, redirectUri: "", storage });
        const [realFetch, faults] = [fetch, ["offline", "busy"]];
        globalThis.fetch = async (url, init) => {
            const fault = /oauth.(token|revoke)/.test(url) && faults.shift();
            if (fault === "offline") throw new TypeError("fetch failed");
            return fault ? new Response("{}", { status: 503 }) : realFetch(url, init);
        };
        const events = app.client().events();
        for await (const { type } of events) if (type === "inbox") break;
        events.close();
        faults.push("offline");
        await assert.rejects(app.signOut(), Unreachable);
        assert.deepEqual([faults, app.isSignedIn], [[], true]);

        await new Client(given.url, given.own).revokeApp(given.app);
        await assert.rejects(app.client().getMe(), { code: "unauthenticated" });
        assert.equal(app.isSignedIn, false);
    """
    issued = app.sign_in(person)
    tokens = {"access": issued["access_token"], "refresh": issued["refresh_token"]}
    node(source, url=server.url, app=app.id, tokens=tokens, own=person.api.token)


def test_lost_and_silent_answers_and_an_expired_token_do_not_end_a_sign_in(node, patchable_server):
    app, person = App(patchable_server), Person(patchable_server)
    person.api.play(running_race(person.api), ["stop"])
    source = """
        const { OAuth } = await import("duchess-client");
        const { createServer } = await import("node:http");
        let kept = JSON.stringify({ ...given.tokens, refreshAt: Date.now() + 1e9 });
        const storage = { getItem: () => kept, setItem: (_, text) => (kept = text) };
        const options = { clientId: given.app, redirectUri: "", storage, timeoutMs: 1500 };
        const app = new OAuth(given.url, options);

        // The real server acts, but the client hears from one that stalls after its headers.
        const json = { "Content-Type": "application/json" };
        const stalling = createServer((_, answer) => answer.writeHead(200, json).write("{"));
        await new Promise((resolve) => stalling.listen(0, "127.0.0.1", resolve));
        const [realFetch, losses] = [fetch, ["/oauth/token", "/races"]];
        globalThis.fetch = async (url, init) => {
            const answer = await realFetch(url, init);
            if (!String(url).includes(losses[0])) return answer;
            losses.shift();
            return realFetch(`http://127.0.0.1:${stalling.address().port}`, init);
        };
        const client = app.client({ timeoutMs: 1500 });
        const events = client.events();
        for await (const { type } of events) if (type === "inbox") break;
        events.close();
        const races = [];
        for await (const race of client.streamFinishedRaces(given.user)) races.push(race);
        assert.deepEqual([races.length, losses], [1, []]);
        stalling.close();
    """
    issued = app.sign_in(person)
    Token.objects.exclude(expires_at=None).update(expires_at=clock.now())
    tokens = {"access": issued["access_token"], "refresh": issued["refresh_token"]}
    node(source, url=patchable_server, app=app.id, tokens=tokens, user=person.api.id)


def random_replay(rng):
    variant, undo = rng.choice(list(VARIANTS)), rng.choice(list(UndoRule))
    seed = rng.choice([f"pysol:{rng.randrange(1, 10 ** rng.randint(1, 20))}", f"é🂡{rng.random()}"])
    games, logs = [], []
    for _ in range(2):
        game, moves = GameState.start(deal(VARIANTS[variant], seed), undo), []
        for ms in range(rng.choice([3, 60, 250])):
            if game.is_over:
                break
            carrying = [move for move in game.legal if "-" in move]
            others = [*game.legal, *["undo"] * game.can_undo] or ["stop"]
            move = rng.choice(carrying if carrying and rng.random() < 0.8 else others)
            move = "restart" if game.can_restart and rng.random() < 0.005 else move
            game = game.play(move, ms)
            moves.append([move, ms])
        games.append(game.timed_out())
        logs.append(moves)
    players = [
        {"user": {}, "status": str(game.status), "place": place, "best": game.best,
         "best_ms": game.best_ms, "moves": moves}
        for game, place, moves in zip(games, places(games), logs, strict=True)
    ]  # fmt: skip
    terms = {"variant": variant, "seed": seed, "commitment": commitment(variant, seed)}
    unsigned = {name: value for name, value in sample_replay().items() if name != "signature"}
    return sign(unsigned | terms | {"undo": str(undo), "players": players}, KEY)


def tampered(replay, rng):
    replay = deepcopy(replay)
    player = rng.choice(replay["players"])
    entry = rng.choice(player["moves"])
    owner, name, value = rng.choice(
        [(entry, 0, rng.choice(sorted(MOVES)))] * 8
        + [
            (entry, 0, rng.choice([f" {entry[0].upper()} ", "fly"])),
            (entry, 1, rng.choice([-1, 10**6])),
            (player, rng.choice(["place", "best", "best_ms"]), 2),
            (player, "status", "won"),
            (replay, "undo", rng.choice(["full", "safe", "off"])),
            (replay, "seed", rng.choice(["other", "pysol:0", "\n"])),
            (replay, "signature", rng.choice([None, 5, {"kid": "k", "ed25519": ""}])),
        ]
    )
    owner[name] = value
    return replay


def test_its_verdicts_are_the_engines(node):
    def outline(found):
        faults = [(each["code"], each["player"], each["seq"]) for each in found["problems"]]
        return found["verified"], found["legal"], found["signature"], faults

    rng = random.Random(16)
    honest = [sample_replay(), *(random_replay(rng) for _ in range(80))]
    replays = honest + [tampered(replay, rng) for replay in honest for _ in range(8)]
    source = (
        "console.log(JSON.stringify(given.replays.map((each) => verifyReplay(each, given.keys))))"
    )
    theirs = [*map(outline, json.loads(node(source, replays=replays, keys=KEY_SET)))]
    assert theirs == [outline(verdict(replay, read_keys(KEY_SET))) for replay in replays]
    assert all(is_verified for is_verified, *_ in theirs[: len(honest)])
    assert len({code for *_, faults in theirs for code, _, _ in faults}) == 9
