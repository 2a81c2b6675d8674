"""Renewing and ending the leases of `readiness`, as players' sockets come and go."""

from collections.abc import Collection

from games import clock
from games.infra.db import writing
from games.models import Game

from . import seating
from .locking import lock_race
from .readiness import GRACE_MS, LEASE_MS, new_lease

Seat = tuple[str, str]  # race id, user id


def shorten_leases(seats: Collection[Seat]) -> None:
    soon = clock.now_ms() + GRACE_MS
    for race_id, user_id in seats:
        lease = Game.objects.filter(race=race_id, user=user_id, ready_until__gt=soon)
        if lease.exists():
            with writing():
                lease.update(ready_until=soon)


def expiring_leases() -> dict[Seat, bool]:
    """The seats whose leases want renewing, and for each whether it has run out."""
    now = clock.now_ms()
    games = Game.objects.filter(ready_until__lt=now + (GRACE_MS + LEASE_MS) // 2)
    leases = games.values_list("race", "user", "ready_until")
    return {(race_id, user_id): (until or 0) <= now for race_id, user_id, until in leases}


def renew(race_id: str, user_id: str) -> None:
    with lock_race(race_id) as race:
        lease = race.games.filter(user=user_id, ready_until__isnull=False)
        if lease.update(ready_until=new_lease()):
            seating.count_down_if_all_ready(race)


def lapse(race_id: str, user_id: str) -> None:
    with lock_race(race_id) as race:
        lease = race.games.filter(user=user_id, ready_until__lte=clock.now_ms())
        if lease.update(ready=False, ready_until=None):
            race.touch()
