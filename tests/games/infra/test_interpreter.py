import asyncio
import threading

import pytest
from django.db import connection

from games.infra import interpreter
from games.infra.threads import prepare_to_wait


@pytest.fixture(autouse=True)
def on_sqlite(monkeypatch):
    monkeypatch.setattr(interpreter, "is_sqlite", lambda: True)
    monkeypatch.setattr(interpreter, "_job_lock", threading.Lock())
    monkeypatch.setattr(interpreter, "_MAX_WAIT_S", 60)
    monkeypatch.setattr(interpreter, "event_loop", None)


def on_a_loop(test):
    def run():
        asyncio.run(test())

    return run


def start(work):
    loop = interpreter.event_loop = asyncio.get_running_loop()
    return loop.run_in_executor(None, interpreter.one_job_at_a_time()(work))


async def start_stuck(first=lambda: None):
    """Returns the job, and what frees it."""
    is_stuck, is_freed = threading.Event(), threading.Event()
    job = start(lambda: first() or is_stuck.set() or is_freed.wait(30))
    assert is_stuck.wait(30)
    return job, is_freed.set


@on_a_loop
async def test_a_thread_waits_for_the_one_that_is_working():
    _, free = await start_stuck()
    other = start(lambda: "done")
    assert not (await asyncio.wait([other], timeout=0.2))[0]
    free()
    assert await other == "done"


@on_a_loop
async def test_no_job_begins_until_the_event_loop_has_run_after_the_last():
    _, free = await start_stuck()
    has_begun = threading.Event()
    other = start(has_begun.set)
    free()
    assert not has_begun.wait(0.2)  # which keeps the loop from running
    await other


@on_a_loop
async def test_patience_with_a_stuck_thread_runs_out_once_for_everyone():
    stuck, free = await start_stuck()
    interpreter._locked_at -= 60
    await start(lambda: None)
    await start(free)
    assert await stuck


@on_a_loop
async def test_a_job_that_is_about_to_wait_lets_the_next_begin():
    stuck, free = await start_stuck(first=prepare_to_wait)
    await start(free)
    assert await stuck


def query(execute):
    wrapper = connection.execute_wrappers[-1]
    return wrapper(execute, "SELECT 1", None, False, {})


@pytest.fixture
def on_postgresql(monkeypatch):
    monkeypatch.setattr(interpreter, "is_sqlite", lambda: False)


@pytest.mark.usefixtures("on_postgresql")
@on_a_loop
async def test_others_work_while_a_job_waits_for_postgresql():
    is_asked, is_answered = threading.Event(), threading.Event()
    waiting = start(lambda: query(lambda *_: is_asked.set() or is_answered.wait(30)))
    assert is_asked.wait(30)
    await start(is_answered.set)
    assert await waiting


@pytest.mark.usefixtures("on_postgresql")
@on_a_loop
async def test_a_job_takes_a_turn_again_after_a_query_even_if_that_failed():
    def work():
        with pytest.raises(ZeroDivisionError):
            query(lambda *_: 1 / 0)
        return interpreter._this_thread.holds_lock

    assert await start(work)


def test_a_job_that_outlives_its_event_loop_gives_its_turn_back():
    with interpreter.one_job_at_a_time():
        assert interpreter._job_lock.locked()
    assert not interpreter._job_lock.locked()
