import asyncio

import pytest
from asgiref.sync import async_to_sync

from games import errors
from games.models import Move, Race
from games.races import play, timer
from games.races.seatcache import SeatCache
from tests.support.lines import WIN
from tests.support.services import column, started_race, submit, verified_replay, view

pytestmark = pytest.mark.usefixtures("services")


def test_the_countdown_is_in_no_ones_time(frozen):
    race_id, ann = started_race(1, countdown_s=10)
    frozen.advance(9.999)
    with pytest.raises(errors.NotStarted):
        submit(race_id, ann, ["r1-f"])
    frozen.advance(0.251)
    submit(race_id, ann, ["r1-f", "stop"])
    assert verified_replay(race_id)["players"][0]["moves"] == [["r1-f", 250], ["stop", 250]]


def test_a_first_move_reads_nothing_on_the_worker_that_started_its_race(monkeypatch):
    race_id, ann, _ = started_race()
    monkeypatch.setattr(play, "load_seat", None)
    submit(race_id, ann, ["r1-f"])
    assert column(race_id, "seq") == [1, 0]


def test_a_race_in_which_nobody_moves_has_places_and_a_replay(frozen):
    race_id, *_ = started_race(variant="demon")
    frozen.advance(5000)
    timer.advance_due_races()
    assert Race.objects.get().status == "finished"
    replay = verified_replay(race_id)
    assert replay["ended_ms"] == 900_000
    results = [(p["status"], p["place"], p["best"], p["best_ms"]) for p in replay["players"]]
    assert results == [("timed_out", 1, 1, 0)] * 2


def test_without_a_win_places_go_by_best_then_time(frozen):
    race_id, ann, bob, _ = started_race(3)
    frozen.advance(1)
    submit(race_id, bob, ["r1-f", "undo"])
    frozen.advance(1)
    submit(race_id, ann, ["r1-f"])
    frozen.advance(898)
    assert column(race_id, "place") == [2, 1, 3]
    assert column(race_id, "score") == [1, 0, 0]


def test_a_move_at_the_deadline_is_refused(frozen):
    race_id, ann = started_race(1, time_limit_s=10)
    frozen.advance(9.999)
    submit(race_id, ann, ["r1-f"])
    frozen.advance(0.001)
    with pytest.raises(errors.GameOver, match="Time is up"):
        submit(race_id, ann, ["draw"], first=2)
    assert submit(race_id, ann, ["r1-f"])["status"] == "timed_out"
    assert verified_replay(race_id)["ended_ms"] == 10_000


def test_the_first_win_brings_the_deadline_forward(frozen):
    race_id, ann, bob, cy = started_race(3, grace_s=30)
    submit(race_id, cy, ["r1-f"])  # cached with the old deadline
    frozen.advance(5)
    submit(race_id, ann, WIN)
    frozen.advance(10)
    submit(race_id, bob, WIN)
    frozen.advance(20)
    with pytest.raises(errors.GameOver):
        submit(race_id, cy, ["draw"], first=2)
    assert column(race_id, "status") == ["won", "won", "timed_out"]
    assert verified_replay(race_id)["ended_ms"] == 35_000


def test_with_no_grace_a_win_finishes_the_race():
    race_id, ann, _ = started_race(grace_s=0)
    submit(race_id, ann, WIN)
    assert Race.objects.get().status == "finished"


def test_idleness_counts_only_once_a_game_has_ended(frozen):
    race_id, ann, bob = started_race(idle_s=10)
    frozen.advance(100)
    submit(race_id, ann, ["stop"])
    for seq, move in enumerate(["r1-f", "draw", "draw"], 1):
        frozen.advance(9)
        submit(race_id, bob, [move], first=seq)
    frozen.advance(9.999)
    assert view(race_id)["status"] == "running"
    frozen.advance(50)
    assert verified_replay(race_id)["ended_ms"] == 137_000


def test_a_refused_move_uses_no_number():
    race_id, ann, _ = started_race()
    for seq, move, refusal in [
        (1, "draw", errors.IllegalMove),
        (1, "fly", errors.BadMove),
        (2, "r1-f", errors.SeqConflict),
        (0, "r1-f", errors.SeqConflict),
    ]:
        with pytest.raises(refusal):
            submit(race_id, ann, [move], first=seq)
    assert not Move.objects.exists()
    assert submit(race_id, ann, [" R1 - F "])["seq"] == 1


def test_a_stale_cache_neither_refuses_nor_stores_wrongly(monkeypatch):
    race_id, ann, _ = started_race()
    submit(race_id, ann, ["r1-f"])
    with monkeypatch.context() as other_worker:
        other_worker.setattr(play, "seats", SeatCache())
        submit(race_id, ann, ["undo"], first=2)
    with pytest.raises(errors.SeqConflict):
        submit(race_id, ann, ["draw"], first=2)
    assert submit(race_id, ann, ["r2-f"], first=3)["seq"] == 3


def test_one_moves_conflict_does_not_fail_its_neighbours():
    race_id, ann, bob = started_race()
    for player in (ann, bob):
        submit(race_id, player, ["r1-f"])

    async def at_once():
        tries = [(ann, "draw"), (ann, "undo"), (bob, "draw")]
        moves = [play.submit(race_id, user.id, 2, move) for user, move in tries]
        return await asyncio.gather(*moves, return_exceptions=True)

    *anns, bobs = async_to_sync(at_once)()
    assert sorted(type(answer).__name__ for answer in anns) == ["SeqConflict", "dict"]
    assert bobs["seq"] == 2


def test_a_replay_keeps_the_names_of_the_finish():
    race_id, ann = started_race(1)
    submit(race_id, ann, ["stop"])
    type(ann).objects.update(name="Someone else")
    assert verified_replay(race_id)["players"][0]["user"]["name"] == "Player 0"
