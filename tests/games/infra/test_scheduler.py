import asyncio
import threading
from functools import partial

import pytest
from asgiref.sync import async_to_sync

from games.infra import scheduler

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def no_other_jobs(monkeypatch):
    for registry in ("_loops", "_startup_hooks", "_shutdown_hooks"):
        monkeypatch.setattr(scheduler, registry, [])
    monkeypatch.setattr(scheduler, "discover", lambda name: None)
    monkeypatch.setattr(scheduler.offload, "stop", lambda: None)


@pytest.mark.parametrize(("wait_s", "is_waited_for"), [(30, True), (0.05, False)])
def test_stopping_waits_for_a_slow_job_but_not_for_ever(monkeypatch, wait_s, is_waited_for):
    monkeypatch.setattr(scheduler, "_SHUTDOWN_WAIT_S", wait_s)
    has_begun, may_end, has_ended = threading.Event(), threading.Event(), threading.Event()

    def job():
        has_begun.set()
        may_end.wait(30)
        has_ended.set()

    async def start_and_stop():
        async with scheduler.running():
            await asyncio.to_thread(has_begun.wait, 30)
            if is_waited_for:
                asyncio.get_running_loop().call_later(0.1, may_end.set)
        assert has_ended.is_set() == is_waited_for
        may_end.set()

    scheduler.every(3600, job, is_slow=True)
    async_to_sync(start_and_stop)()


def test_a_rare_job_that_fails_is_logged_once_and_not_retried_at_once(monkeypatch, caplog):
    monkeypatch.setattr(scheduler, "_RETRY_S", 0.01)
    runs = []

    async def fail(divisor):
        runs.append(divisor)
        return 1 / divisor

    async def run_for_a_moment():
        async with scheduler.running():
            await asyncio.sleep(0.2)

    scheduler.every(3600, partial(fail, 0))
    async_to_sync(run_for_a_moment)()
    assert (runs, caplog.text.count("failed, and will run again")) == ([0], 1)
