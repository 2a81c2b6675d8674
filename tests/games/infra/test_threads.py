import asyncio
import threading

import pytest
from asgiref.sync import async_to_sync
from django.utils import timezone
from django.utils.translation import trans_real

from games.infra.threads import (
    in_background,
    in_export_thread,
    in_move_thread,
    in_thread,
    on_event_loop,
)

pytestmark = pytest.mark.django_db
each_pool = pytest.mark.parametrize(
    "run", [in_thread, in_move_thread, in_background, in_export_thread]
)


@each_pool
def test_a_job_gives_its_result_or_its_error(run):
    with pytest.raises(ZeroDivisionError):
        async_to_sync(run)(lambda: 1 / 0)
    assert async_to_sync(run)(threading.get_ident) != threading.get_ident()


@each_pool
def test_a_job_keeps_the_active_time_zone_and_language(run):
    def active():
        return timezone.get_current_timezone_name(), trans_real.get_language()

    async def check():
        timezone.activate("Asia/Tokyo")
        trans_real.activate("de")
        try:
            return await run(active)
        finally:
            timezone.deactivate()
            trans_real.deactivate()

    assert async_to_sync(check)() == ("Asia/Tokyo", "de")


def test_a_job_can_wait_for_the_event_loop_that_gave_it():
    async def divide_on_loop(divisor):
        return asyncio.get_running_loop(), 6 / divisor

    async def check():
        with pytest.raises(ZeroDivisionError):
            await in_thread(on_event_loop, divide_on_loop, 0)
        assert await in_thread(on_event_loop, divide_on_loop, 2) == (asyncio.get_running_loop(), 3)

    for _ in range(2):  # each time with a new loop
        async_to_sync(check)()
    assert on_event_loop(divide_on_loop, 3)[1] == 2  # and where there is none
