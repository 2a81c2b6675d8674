import asyncio

import pytest
from asgiref.sync import async_to_sync
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from games.accounts import erasure
from games.accounts.events import erasing_user, user_deactivated
from games.analysis import tasks as analysis
from games.analysis.services import request_analysis
from games.deals import pool
from games.infra import scheduler
from games.infra.discovery import discover
from games.infra.threads import in_thread
from games.models import Analysis, Race, User
from games.moderation import bans
from games.modes.series import services as series
from games.races import events, lobby
from games.races.locking import advance_race
from tests.support.lines import WIN
from tests.support.night import Night
from tests.support.services import started_race, stock_pool, submit, view, waiting_race

pytestmark = pytest.mark.usefixtures("services")


@pytest.fixture
def listen(request):
    def connect(event, receiver):
        event.connect(receiver, weak=False)
        request.addfinalizer(lambda: event.disconnect(receiver))

    return connect


@pytest.fixture
def heard(listen):
    names = []
    for name in ("race_started", "race_finished", "race_cancelled"):
        listen(getattr(events, name), lambda race, name=name, **_: names.append((name, race.id)))
    return names


def test_each_thing_that_happens_is_announced_once(heard, frozen):
    played, ann = started_race(1)
    submit(played, ann, ["stop"])
    unwatched, _ = started_race(1, countdown_s=3)
    lapsed, _ = waiting_race(1)
    frozen.advance(86400)
    for race_id in [played, unwatched, lapsed] * 2:
        advance_race(race_id)
    assert heard == [
        *(("race_started", played), ("race_finished", played)),
        *(("race_started", unwatched), ("race_finished", unwatched)),
        ("race_cancelled", lapsed),
    ]


def test_nothing_is_announced_before_the_commit_or_after_a_rollback(heard):
    race_id, ann = waiting_race(1)
    with transaction.atomic():
        lobby.start(race_id, ann)
        assert heard == []
        connection.set_rollback(True)
    assert (heard, view(race_id)["status"]) == ([], "waiting")


def test_a_receivers_fault_reaches_neither_the_mover_nor_other_receivers(listen, request, caplog):
    listen(events.race_finished, lambda **_: 1 / 0)
    heard = request.getfixturevalue("heard")
    race_id, ann = started_race(1)
    assert submit(race_id, ann, ["stop"])["status"] == "stopped"
    assert heard[-1] == ("race_finished", race_id)
    assert "ZeroDivisionError" in caplog.text


def run_only_when_woken(job):
    """Run a registered job as the scheduler does, but with ten minutes between its polls."""
    discover("tasks")
    run, _, topic, wait_first = dict(scheduler._loops)[job.__qualname__].args
    return scheduler._repeat(run, 600, topic, wait_first)


def test_a_series_goes_on_with_nobody_asking(frozen, monkeypatch, settings):
    stock_pool(2)
    night = Night(frozen, "Ann", deal={"winnable": True})
    settings.POOL_SIZE = 1
    monkeypatch.setattr("games.infra.offload.ask_solver", lambda *args: [("secret", "easy", WIN)])

    async def until_there_are(rounds):
        async with asyncio.timeout(30):
            while await in_thread(Race.objects.count) != rounds:  # noqa: ASYNC110
                await asyncio.sleep(0.02)

    async def scenario():
        loop = asyncio.create_task(run_only_when_woken(series.advance_all))
        for rounds_afterwards in (2, 2):  # and then the pool is empty
            await in_thread(night.play, *night.users)
            await until_there_are(rounds_afterwards)
        await in_thread(pool.top_up, 1)
        await until_there_are(3)
        loop.cancel()

    async_to_sync(scenario)()


def test_a_rounds_last_move_does_not_wait_for_the_next_round(frozen):
    night = Night(frozen, "Ann")
    night.play(*night.users)
    assert Race.objects.count() == 1


def test_what_a_lost_ban_left_undone_is_swept_up(frozen, monkeypatch):
    night = Night(frozen, "Ann")
    running, bob = started_race(1)
    waiting, cat = waiting_race(1)
    with monkeypatch.context() as patch:
        patch.setattr(user_deactivated, "announce", lambda **subject: None)
        for user in (night.host, bob, cat):
            bans.ban(user)
    bans.reannounce_deactivations()
    statuses = [night.view()["status"], view(running)["status"], view(waiting)["status"]]
    assert statuses == ["stopped", "finished", "cancelled"]


def test_what_a_lost_event_left_undone_is_done_when_asked_for(frozen, monkeypatch):
    monkeypatch.setattr(events.race_finished, "announce", lambda **subject: None)
    night = Night(frozen, "Ann")
    first = night.play(*night.users)
    assert (Race.objects.count(), Analysis.objects.count()) == (1, 0)
    assert len(night.view()["races"]) == 2
    assert request_analysis(advance_race(first)) is None
    assert Analysis.objects.get().is_awaited


def test_a_finish_wakes_the_analyst_with_no_polling(settings, monkeypatch):
    settings.ANALYSE_EVERY_RACE = True
    race_id, _ = started_race(1, time_limit_s=1)

    async def scenario():
        loop, looks = asyncio.get_running_loop(), asyncio.Queue()

        def look():
            loop.call_soon_threadsafe(looks.put_nowait, Analysis.objects.count())

        monkeypatch.setattr(analysis, "analyse_next", look)
        analyst = asyncio.create_task(run_only_when_woken(analysis.work_on_analyses))
        async with asyncio.timeout(30):
            before = await looks.get()
            await in_thread(Race.objects.update, due=0, deadline_ms=0)
            await in_thread(advance_race, race_id)
            after = await looks.get()
        analyst.cancel()
        return before, after

    assert async_to_sync(scenario)() == (0, 1)


def test_a_deletion_is_whole_or_not_at_all(listen):
    race_id, ann = started_race(1)
    submit(race_id, ann, ["stop"])
    listen(erasing_user, lambda **_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        erasure.delete_account(ann)
    assert User.objects.get().name == User.objects.get().games.get().user_at_finish["name"]
    assert User.objects.get().is_active


def test_a_deletion_takes_its_locks_in_order(frozen):
    host = Night(frozen).host
    with CaptureQueriesContext(connection) as captured:
        erasure.delete_account(host)
    steps = ['UPDATE "games_series"', 'FROM "games_contest"', 'SELECT "games_race"."id"']
    steps += ['"games_replay"', 'UPDATE "games_user"']
    statements = [query["sql"] for query in captured]
    order = [[step in sql for sql in statements].index(True) for step in steps]
    assert order == sorted(order)
