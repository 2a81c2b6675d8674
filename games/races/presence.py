"""Renewing and expiring readiness leases as sockets open and close. See `readiness`."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q, QuerySet

from games import clock
from games.models import Game, Race

from . import seating
from .locking import lock_race
from .readiness import GRACE_MS, LEASE_MS, new_lease

Seat = tuple[str, str]  # race id, user id

_USERS_PER_QUERY = 500


class Lease(NamedTuple):
    race_id: str
    user_id: str
    needs_race_socket: bool  # if false, an event socket also keeps the lease
    has_run_out: bool


def shorten_leases(seats: Collection[Seat]) -> None:
    """Make these players' ready status expire soon, because their race sockets have closed."""
    for race_id, user_id in seats:
        _shorten(Game.objects.filter(race=race_id, user=user_id))


def shorten_leases_of(user_ids: list[str]) -> None:
    """Make these users' ready status expire soon, because their event sockets have closed."""
    for first in range(0, len(user_ids), _USERS_PER_QUERY):
        some = user_ids[first : first + _USERS_PER_QUERY]
        _shorten(Game.objects.filter(user__in=some, ready_while_connected=False))


def _shorten(games: QuerySet[Game]) -> None:
    soon = clock.now_ms() + GRACE_MS
    ready = games.filter(ready=True, status=Game.Status.WAITING, race__status=Race.Status.WAITING)
    firm = ready.filter(Q(ready_until=None) | Q(ready_until__gt=soon))
    if firm.exists():
        firm.update(ready_until=soon)


def expiring_leases() -> list[Lease]:
    """Return a `Lease` for each player whose ready status has expired or needs renewing soon."""
    now = clock.now_ms()
    games = Game.objects.filter(ready_until__lt=now + (GRACE_MS + LEASE_MS) // 2).order_by()
    leases = games.values_list("race", "user", "ready_while_connected", "ready_until")
    return [Lease(race, user, needs, (until or 0) <= now) for race, user, needs, until in leases]


def renew(race_id: str, user_id: str) -> None:
    """Keep a connected player ready for longer, and begin the countdown if all are now ready."""
    with lock_race(race_id) as race:
        lease = race.games.filter(user=user_id, ready_until__isnull=False)
        if race.status != Race.Status.WAITING:  # the lease was shortened as the countdown began
            lease.update(ready_until=None)
        elif lease.update(ready_until=new_lease()):
            seating.count_down_if_all_ready(race)


def lapse(race_id: str, user_id: str) -> None:
    """Mark a player as not ready if their ready status has expired without being renewed."""
    with lock_race(race_id) as race:
        lease = race.games.filter(user=user_id, ready_until__lte=clock.now_ms())
        if race.status != Race.Status.WAITING:
            lease.update(ready_until=None)
        elif not clock.is_stopped() and lease.update(ready=False, ready_until=None):
            race.touch()
            seating.count_down_if_all_ready(race)  # this retracts the host's "all ready" notice
