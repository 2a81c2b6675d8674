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


@pytest.fixture
def impatient_helper(settings, monkeypatch):
    settings.WAITS = settings.WAITS._replace(idle_helper=0)
    monkeypatch.setattr(offload, "_IDLE_CHECK_S", 0.01)
    helper = offload.Helper("tests")
    yield helper
    helper.shut_down()


def test_an_idle_helper_is_stopped_and_the_next_job_starts_another(impatient_helper):
    first = impatient_helper.run(os.getpid)
    eventually(lambda: not psutil.pid_exists(first))
    assert impatient_helper.run(os.getpid) != first


def test_a_helper_is_kept_during_a_job_and_for_as_long_as_any_job_asked(impatient_helper):
    assert impatient_helper.run(time.sleep, 0.3) is None
    kept = impatient_helper.run(os.getpid, keep_s=60)
    for _ in range(2):
        time.sleep(0.1)
        assert impatient_helper.run(os.getpid) == kept
