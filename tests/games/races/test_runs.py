from unittest.mock import Mock

import pytest
from asgiref.sync import async_to_sync
from django.db import OperationalError

from games import clock
from games.infra.limits import moves
from games.models import Move
from games.races import movelog, play
from games.races.runs import Sent, submit_run
from tests.support.lines import WIN, move_at
from tests.support.services import started_race, submit

pytestmark = pytest.mark.usefixtures("services")


def seqs_stored(race_id, user, line, first=1, ms_apart=0):
    now = clock.now_ms()
    sent = [Sent(first + at, move, now + at * ms_apart) for at, move in enumerate(line)]
    return [
        game["seq"]
        for game in async_to_sync(submit_run)(race_id, moves.Mover(user.id, ""), sent, "socket")
    ]


def logged():
    return list(Move.objects.order_by("seq").values_list("move", flat=True))


@pytest.mark.parametrize("obstacle", ["stop", "redeal", "nonsense", WIN[4].upper()])
def test_a_run_ends_before_a_move_that_needs_more_than_storing(obstacle):
    race_id, ann = started_race(1)
    assert seqs_stored(race_id, ann, [*WIN[:4], obstacle, "draw"]) == [1, 2, 3, 4]
    assert logged() == list(WIN[:4])
    assert submit(race_id, ann, [WIN[4]], first=5)["seq"] == 5


def test_nothing_follows_a_move_that_another_worker_has_overtaken():
    race_id, ann = started_race(1)
    stale = play.seats.get((race_id, ann.id))
    submit(race_id, ann, ["r2-f"])
    play.seats.put((race_id, ann.id), stale)
    assert seqs_stored(race_id, ann, ["r1-f", "draw", "draw", "draw"]) == []
    assert logged() == ["r2-f"]


def test_a_run_across_the_deadline_is_left_whole_and_uncounted(settings):
    settings.LIMITS = True
    race_id, ann = started_race(1, time_limit_s=10)
    assert seqs_stored(race_id, ann, WIN[:60], ms_apart=200) == logged() == []
    assert async_to_sync(moves.count_up_to)(moves.Mover(ann.id, ""), 100) == 100


def test_a_run_that_meets_an_outage_is_left_uncounted(settings, monkeypatch):
    settings.LIMITS = True
    monkeypatch.setattr(moves.BY_USER, "per_second", 0.01)
    race_id, ann = started_race(1)
    monkeypatch.setattr(movelog, "insert_all_or_none", store := Mock(side_effect=OperationalError))
    assert seqs_stored(race_id, ann, WIN[:10]) == []
    store.assert_called_once()
    assert async_to_sync(moves.count_up_to)(moves.Mover(ann.id, ""), 100) == 100


def test_a_run_goes_no_further_than_the_users_limit(settings, monkeypatch):
    settings.LIMITS = True
    monkeypatch.setattr(moves.BY_USER, "per_second", 0.01)
    monkeypatch.setattr(moves.BY_USER, "burst", 5)
    race_id, ann = started_race(1)
    async_to_sync(moves.pace)(moves.Mover(ann.id, ""))
    assert seqs_stored(race_id, ann, map(move_at, range(1, 20))) == [1, 2, 3, 4, 5]
