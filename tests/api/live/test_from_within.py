"""Cases that need a hand inside the server: rigged deals and lost events."""

import json
import re

import pytest

from api.live import rooms
from games.engine.cards import DECK
from games.engine.deals import lay_out
from games.infra.bus import get_bus
from games.models import deals
from games.races import movelog, play
from tests.support.clients import Client, move_messages, running_race
from tests.support.lines import WIN
from tests.support.needs import eventually

VOLATILE = re.compile(r'[0-9a-f]{64}|[a-z2-7]{24}|\d{4}-[\d\-T:.]+Z|(?<="best_ms": )\d+')


def test_moves_sent_together_share_a_commit_and_are_each_answered_in_order(
    patchable_server, monkeypatch
):
    commits, execute = [], movelog._execute
    monkeypatch.setattr(movelog, "_execute", lambda run: commits.append(len(run)) or execute(run))
    ann, bob = (Client.guest(patchable_server, name) for name in ("Ann", "Bob"))
    race_id = running_race(ann, bob)
    with ann.socket(race_id) as socket, bob.socket(race_id) as opponent:
        socket.settle()
        socket.send_together(
            *move_messages(WIN[:5]),
            {"type": "ping"},
            *move_messages([*WIN[5:8], "redeal", "draw"], first=6),
            {"type": "move", "seq": True, "move": "draw"},
            *move_messages([*WIN[8:10], "stop"], first=9),
        )
        answers = [socket.next() for _ in range(15)]
        opponent.until("progress", seq=11)
    assert [each.get("ack") or each.get("code") or each["type"] for each in answers] == [
        *[1, 2, 3, 4, 5, "pong", 6, 7, 8],
        *["illegal_move", "seq_conflict", "invalid", 9, 10, 11],
    ]
    assert commits == [5, *[1] * 6]


def test_after_a_run_that_was_not_stored_its_moves_go_one_at_a_time(patchable_server, monkeypatch):
    tried = []
    monkeypatch.setattr(movelog, "insert_all_or_none", lambda run: tried.append(len(run)))
    ann, bob = (Client.guest(patchable_server, name) for name in ("Ann", "Bob"))
    with ann.socket(running_race(ann, bob)) as socket:
        socket.settle()
        for first in (1, 11):
            socket.send_together(*move_messages(WIN[first - 1 : first + 9], first=first))
            assert [socket.next()["ack"] for _ in range(10)] == [*range(first, first + 10)]
    assert tried == [10, 10]


@pytest.mark.parametrize("variant", ["duchess", "demon"])
def test_deals_that_differ_in_unturned_cards_look_the_same(patchable_server, monkeypatch, variant):
    def transcript(cards):
        monkeypatch.setattr(deals, "deal", lambda variant, seed: lay_out(variant, cards))
        ann, bob = (Client.guest(patchable_server, name) for name in ("Ann", "Bob"))
        race_id = running_race(ann, bob, seed=None, variant=variant)
        sockets = [client.socket(race_id) for client in (ann, bob, Client(patchable_server))]
        answers, seq = [], 1
        for socket in sockets:
            socket.settle()
        for move in ["r2-f", "draw", "w-f", "r1-t1", "t1-t2", "draw", "redeal", "undo", "stop"]:
            answer = ann.send("POST", f"/races/{race_id}/moves", {"seq": seq, "move": move})
            answers += [answer.json(), bob.get(f"/races/{race_id}")]
            if answer.is_success:
                sockets[1].until("progress", seq=seq)
                sockets[2].until("progress", seq=seq)
                seq += 1
        for socket in sockets:
            with socket:
                socket.settle()
        return VOLATILE.sub("*", json.dumps([answers, [socket.seen for socket in sockets]]))

    hidden_reserve = DECK[:8][::-1] if variant == "demon" else DECK[:8]
    first = transcript(DECK)
    assert first == transcript(hidden_reserve + DECK[8:30] + DECK[30:][::-1])
    assert first != transcript(DECK[::-1])


def test_a_socket_that_misses_events_is_brought_up_to_date(patchable_server, monkeypatch, settings):
    settings.WAITS = settings.WAITS._replace(socket_repair=0.1)
    ann, bob = (Client.guest(patchable_server) for _ in range(2))
    race_id = ann.post("/races", {"countdown_s": 0})["id"]
    bob.post(f"/races/{race_id}/join")
    with ann.socket(race_id) as anns, bob.socket(race_id) as bobs:
        for socket in (anns, bobs):
            socket.until("race")
        monkeypatch.setattr(get_bus(), "deliver", lambda topic, message: None)
        ann.post(f"/races/{race_id}/start")
        assert bobs.until("game")["seq"] == 0
        game = ann.play(race_id, ["r1-f", "draw"])
        assert anns.until("game", seq=2) == game
        assert bobs.until("progress", seq=2)["score"] == 1


def test_a_finished_race_leaves_nothing_in_memory(patchable_server):
    ann = Client.guest(patchable_server)
    race_id = running_race(ann)
    with ann.socket(race_id) as socket:
        socket.play(["r1-f", "stop"])
    eventually(
        lambda: not rooms.rooms and not any("race" in topic for topic in get_bus().listeners)
    )
    assert play.seats.get((race_id, ann.id)) is None
