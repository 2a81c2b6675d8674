import asyncio
import threading

import pytest
from asgiref.sync import async_to_sync

from games.infra.db import on_event_loop
from games.infra.threads import Threads


def test_a_job_gives_its_result_or_its_error_and_the_thread_goes_on():
    async def check(threads):
        with pytest.raises(ZeroDivisionError):
            await threads.run(lambda: 1 / 0)
        with pytest.raises(RuntimeError, match="StopIteration"):
            await threads.run(lambda: next(iter(())))
        return await threads.run(lambda: threading.current_thread().name)

    assert async_to_sync(check)(Threads("test", 1)) == "test_0"


def test_a_job_can_wait_for_the_event_loop_that_gave_it():
    async def divide_on_loop(divisor):
        return asyncio.get_running_loop(), 6 / divisor

    async def check(threads):
        with pytest.raises(ZeroDivisionError):
            await threads.run(lambda: on_event_loop(divide_on_loop, 0))
        answer = await threads.run(lambda: on_event_loop(divide_on_loop, 2))
        assert answer == (asyncio.get_running_loop(), 3)

    threads = Threads("test", 1)
    for _ in range(2):  # each time with a new loop
        async_to_sync(check)(threads)
    assert on_event_loop(divide_on_loop, 3)[1] == 2  # and where there is none


def test_a_cancelled_job_is_skipped_unless_it_has_begun():
    done, faults, has_begun, is_freed = [], [], threading.Event(), threading.Event()

    async def check(threads):
        asyncio.get_running_loop().set_exception_handler(lambda loop, fault: faults.append(fault))
        first = threads.run(lambda: (has_begun.set(), is_freed.wait(30), done.append(1)))
        second = threads.run(lambda: done.append(2))
        has_begun.wait(30)
        first.cancel()
        second.cancel()
        is_freed.set()
        await threads.run(lambda: done.append(3))

    async_to_sync(check)(Threads("test", 1))
    assert (done, faults) == ([1, 3], [])


def test_stopping_waits_for_a_cancelled_job_but_not_for_ever():
    done, has_begun, is_freed = [], threading.Event(), threading.Event()

    async def check(threads):
        job = threads.run(lambda: (has_begun.set(), is_freed.wait(30), done.append(1)))
        has_begun.wait(30)
        job.cancel()
        await threads.wait_until_idle(0.05)
        assert not done
        asyncio.get_running_loop().call_later(0.05, is_freed.set)
        await threads.wait_until_idle(30)
        assert done

    async_to_sync(check)(Threads("test", 2))
