"""Leases that give a background job to one worker. Another takes over if it is not renewed."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, Protocol

from django.db import connection

from games import clock

from .db_errors import OUTAGE_ERRORS


class Job(Protocol):
    """A row that one worker at a time works on."""

    pk: Any
    leased_until: Any


def take(job: Job, lease_ms: int) -> bool:
    """Claim a job for this worker for `lease_ms`, or renew the claim, and return True.

    Return False if another worker has claimed the job since `job` was read from the database.
    """
    model: Any = type(job)
    unchanged = model.objects.filter(pk=job.pk, leased_until=job.leased_until)
    job.leased_until = max(clock.now_ms() + lease_ms, job.leased_until + 1)
    return bool(unchanged.update(leased_until=job.leased_until))


@contextmanager
def renewing(job: Job, lease_ms: int) -> Iterator[None]:
    """Renew the job's lease from a background thread while the block runs."""
    is_over = threading.Event()

    def renew() -> None:
        is_held = True
        while is_held and not is_over.wait(lease_ms / 3000):
            with suppress(*OUTAGE_ERRORS):
                is_held = take(job, lease_ms)
            connection.close()

    keeper = threading.Thread(target=renew, name="lease", daemon=True)
    keeper.start()
    try:
        yield
    finally:
        is_over.set()
        keeper.join()
