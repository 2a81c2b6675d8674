"""Two workers, or a move and a deadline, want the same thing."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from tests.support.clients import Client, move_messages, running_race
from tests.support.lines import move_at
from tests.support.replays import sample_replay
from tests.support.server import REAL_SETTINGS


def test_two_workers_are_given_one_players_moves_at_once(two_servers):
    ann = Client.guest(two_servers[0].url)
    race_id = running_race(ann)
    stored = []
    with ExitStack() as stack:
        sockets = [stack.enter_context(ann.via(s.url).socket(race_id)) for s in two_servers]

        def outcome(socket, seq):
            while True:
                message = socket.next()
                if seq in (message.get("ack"), message.get("seq")):
                    return message.get("code", "stored")

        for seq in range(1, 61):
            moves = ["r1-f", "r2-f"] if seq % 2 else ["undo", "undo"]
            for socket, move in zip(sockets, moves, strict=True):
                socket.move(seq, move)
            outcomes = [outcome(socket, seq) for socket in sockets]
            assert sorted(outcomes) == ["seq_conflict" if seq % 2 else "stored", "stored"]
            stored.append(moves[outcomes.index("stored")])
    ann.play(race_id, ["stop"], first=61)
    replay = ann.get(f"/races/{race_id}/replay")
    assert [move for move, _ in replay["players"][0]["moves"]] == [*stored, "stop"]


def test_two_workers_are_given_different_sweeps_by_one_player_at_once(two_servers):
    ann = Client.guest(two_servers[0].url)
    lines = [["r1-f", "draw", "draw", "restart"], ["r2-f", "undo", "r3-f", "restart"]]
    for _ in range(10):
        race_id = running_race(ann)
        with ExitStack() as stack:
            sockets = [stack.enter_context(ann.via(s.url).socket(race_id)) for s in two_servers]
            for socket in sockets:
                socket.until("game")
            for socket, line in zip(sockets, lines, strict=True):
                socket.send_together(*move_messages(line), {"type": "ping"})
            for socket in sockets:
                socket.until("pong")
        acknowledged = {
            (message["ack"], line[message["ack"] - 1])
            for socket, line in zip(sockets, lines, strict=True)
            for message in socket.seen
            if "ack" in message
        }
        ann.play(race_id, ["stop"], first=5)
        replay = ann.get(f"/races/{race_id}/replay")
        stored = [move for move, _ in replay["players"][0]["moves"]]
        assert acknowledged == set(enumerate(stored[:4], 1))
        assert ann.post("/replays/verify", replay)["verified"]


def test_last_moves_race_the_deadline(two_servers):
    def play_until_refused(player, race_id):
        with player.socket(race_id) as socket:
            seq = 0
            while True:
                socket.move(seq + 1, move_at(seq + 1))
                while (message := socket.next())["type"] != "error" and "ack" not in message:
                    pass
                if message["type"] == "error":
                    assert message["code"] == "game_over"
                    return seq
                seq += 1

    players = [Client.guest(server.url) for server in two_servers * 2]
    for _ in range(4):
        race_id = running_race(*players, time_limit_s=1)
        with ThreadPoolExecutor(4) as pool:
            acknowledged = list(pool.map(play_until_refused, players, [race_id] * 4))
        replay = players[0].get(f"/races/{race_id}/replay")
        assert [len(player["moves"]) for player in replay["players"]] == acknowledged
        assert replay["ended_ms"] == 1000
        assert players[1].post("/replays/verify", replay)["verified"]


def test_a_burst_leaves_every_client_at_the_true_state(ann, bob, anyone):
    race_id = running_race(ann, bob)
    with ExitStack() as stack:
        clients = [ann, ann, bob, *[anyone] * 30]  # enough for some to sit in the gallery
        mover, other_tab, *others = (stack.enter_context(c.socket(race_id)) for c in clients)
        for socket in (other_tab, *others):
            socket.until("race")  # or a late greeting would already hold the last move
        game = mover.play([move_at(seq) for seq in range(1, 601)])
        assert other_tab.until("game", seq=600) == game
        for socket in others:
            assert socket.until("progress", seq=600)["best"] == 51


def test_a_spectator_in_the_gallery_can_still_join_and_play(ann, bob, anyone):
    race_id = ann.post("/races", {"countdown_s": 0})["id"]
    with ExitStack() as stack:
        *crowd, bobs = (stack.enter_context(c.socket(race_id)) for c in [*[anyone] * 20, bob])
        bobs.until("race")
        bob.post(f"/races/{race_id}/join")
        ann.post(f"/races/{race_id}/start")
        game = bob.play(race_id, ["r1-f"])
        assert bobs.until("game", seq=1) == game
        crowd[-1].until("progress", seq=1)
        assert not any("game" in message for message in crowd[-1].seen)


def test_moves_are_answered_while_slow_requests_are_under_way(own_server):
    server = own_server(env=REAL_SETTINGS).start()  # which hash a password slowly
    ann, anyone = Client.guest(server.url), Client(server.url)
    large = sample_replay()
    large["players"][0]["moves"] = [[move_at(seq), 1] for seq in range(1, 5001)]
    large["players"] = large["players"][:1] * 32
    race_id = running_race(ann)
    with ann.socket(race_id) as socket, ThreadPoolExecutor(2) as pool:
        slow = [
            pool.submit(anyone.post, "/replays/verify", large),
            pool.submit(Client.account, server.url, f"slow {time.time_ns()}"),
        ]
        seq = 0
        while seq < 4000 and not all(request.done() for request in slow):
            seq += 1
            socket.play([move_at(seq)], first=seq)
    assert slow[0].result()["legal"] is False
    assert seq > 50  # were they held up, one or two would have got through
