import os
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from games.infra import offload
from tests.support.needs import eventually


def test_a_job_that_a_shutdown_cuts_short_is_not_blamed():
    helper = offload.Helper("tests")
    helper.run(time.sleep, 0)
    with ThreadPoolExecutor() as threads:
        job = threads.submit(helper.run, time.sleep, 60)
        eventually(job.running)
        time.sleep(0.5)
        helper.shut_down()
        with pytest.raises(offload.Busy):
            job.result(30)


@pytest.mark.skipif(not hasattr(os, "SCHED_IDLE"), reason="only Linux has idle scheduling")
@pytest.mark.parametrize("can_wait", [True, False])
def test_only_work_that_can_wait_is_left_to_idle_cores(settings, can_wait):
    settings.ANALYSE_WHEN_IDLE = True
    helper = offload.Helper("tests", can_wait=can_wait)
    try:
        assert (helper.run(os.sched_getscheduler, 0) == os.SCHED_IDLE) == can_wait
    finally:
        helper.shut_down()


def test_an_idle_helper_is_stopped_and_the_next_job_starts_another(settings):
    settings.WAITS = settings.WAITS._replace(idle_helper=0)
    helper = offload.Helper("tests")
    try:
        first = helper.run(os.getpid)
        helper.stop_if_idle()
        assert not psutil.pid_exists(first)
        second = helper.run(os.getpid, keep_s=60)
        assert helper.run(os.getpid) == second != first
        helper.stop_if_idle()
        assert helper.run(os.getpid) == second
    finally:
        helper.shut_down()


def test_a_helper_is_not_stopped_in_the_middle_of_a_job(settings):
    settings.WAITS = settings.WAITS._replace(idle_helper=0)
    helper = offload.Helper("tests")
    try:
        with ThreadPoolExecutor() as threads:
            job = threads.submit(helper.run, time.sleep, 0.5)
            while not job.done():
                helper.stop_if_idle()
                time.sleep(0.01)
        assert job.exception() is None
    finally:
        helper.shut_down()
