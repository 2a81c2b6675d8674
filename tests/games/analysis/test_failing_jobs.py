"""Background work that fails is given up, and says so."""

from unittest.mock import Mock

import pytest
from asgiref.sync import async_to_sync
from django_tasks_db.models import DBTaskResult

from games.accounts import services as accounts
from games.analysis import services as analysis
from games.analysis import tasks
from games.bots import services as bots
from games.deals.services import make_deal
from games.errors import AnalysisFailed, Unavailable
from games.infra import leases, offload
from games.models import Analysis, BotSeat
from games.races import lobby
from games.races.locking import advance_race
from tests.support.needs import eventually
from tests.support.services import begin, column, started_race, submit

pytestmark = pytest.mark.usefixtures("services")


def break_solver(monkeypatch, error):
    calls = []

    def ask(*job):
        calls.append(job)
        raise error

    monkeypatch.setattr(offload, "ask_solver", ask)
    return calls


def awaited_analysis():
    race_id, ann = started_race(1)
    submit(race_id, ann, ["stop"])
    assert analysis.request_analysis(advance_race(race_id)) is None
    return race_id


@pytest.mark.parametrize("error", [ZeroDivisionError(), Unavailable()], ids=["raises", "dies"])
def test_an_analysis_is_tried_three_times(frozen, monkeypatch, client, error):
    race_id, calls = awaited_analysis(), break_solver(monkeypatch, error)
    for _ in range(5):
        analysis.analyse_next()
        frozen.advance(3)
    assert len(calls) == 3
    with pytest.raises(AnalysisFailed):
        analysis.request_line_boards(advance_race(race_id))
    assert client.get(f"/api/v1/races/{race_id}/analysis").json()["code"] == "analysis_failed"


def test_a_busy_solver_costs_an_analysis_no_try(frozen, monkeypatch):
    race_id, _ = awaited_analysis(), break_solver(monkeypatch, offload.Busy())
    for _ in range(5):
        with pytest.raises(Unavailable):
            analysis.analyse_next()
        frozen.advance(3)
    assert analysis.request_analysis(advance_race(race_id)) is None


def test_an_analysis_that_gets_further_each_time_is_not_given_up(frozen, monkeypatch):
    race_id, *players = started_race(3)
    for player in players:
        submit(race_id, player, ["stop"])
    analysis.request_analysis(advance_race(race_id))
    answers = Mock(side_effect=[each for _ in range(7) for each in (Unavailable(), {})])
    monkeypatch.setattr(offload, "ask_solver", answers)
    while analysis.analyse_next():
        frozen.advance(3)
    assert analysis.status_view(race_id)["status"] == "ready"


def test_a_lease_is_renewed_during_a_long_step(monkeypatch):
    monkeypatch.setattr(leases, "take", take := Mock(return_value=True))
    with leases.renewing(job := Analysis(), 30):
        eventually(lambda: take.call_count > 2)
    take.assert_called_with(job, 30)


def test_a_bot_that_fails_stops_its_game(frozen, monkeypatch):
    race_id = lobby.create_race(ann := accounts.create_guest(), make_deal()[0], countdown_s=0).id
    bots.seat_bot(race_id, ann, 1)
    begin(race_id, [ann], frozen)
    break_solver(monkeypatch, ZeroDivisionError())
    async_to_sync(bots._play)(
        BotSeat.objects.select_related("game__race__deal", "game__user").get()
    )
    assert column(race_id, "status") == ["playing", "stopped"]


def test_a_task_that_died_with_its_worker_is_queued_again_once(frozen):
    awaited_analysis()
    tasks.queue_analyses()
    DBTaskResult.objects.get().claim("a worker that then dies")
    assert leases.take(Analysis.objects.get(), 30_000)
    tasks.queue_analyses()
    assert not DBTaskResult.objects.ready().exists()

    frozen.advance(31)
    tasks.queue_analyses()
    tasks.queue_analyses()
    assert DBTaskResult.objects.ready().count() == 1
