import time
from concurrent.futures import ThreadPoolExecutor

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
