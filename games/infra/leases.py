"""Sharing background work between workers. A lease that is not renewed passes to another."""

from games import clock
from games.models import Analysis, BotSeat

from .db import writing


def take(job: Analysis | BotSeat, lease_ms: int) -> bool:
    """Take the lease, or renew it. False if another worker has, since the row was read."""
    unchanged = type(job).objects.filter(pk=job.pk, leased_until=job.leased_until)
    job.leased_until = max(clock.now_ms() + lease_ms, job.leased_until + 1)
    with writing():
        return unchanged.update(leased_until=job.leased_until) == 1
