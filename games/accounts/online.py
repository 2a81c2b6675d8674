"""Storing who has an event socket open, so that every worker can tell who is online."""

from collections.abc import Collection

from django.db import transaction

from games import clock
from games.models import Presence, Worker

LEASE_MS = 20_000  # A killed worker's users appear online for up to this long.
_BATCH = 400


def mark_online(worker_id: str, user_ids: Collection[str]) -> bool:
    """Record that this worker process is alive, and that these users are connected to it.

    Return False if the worker had no row. The caller must then record its other users again.
    """
    until = clock.now_ms() + LEASE_MS
    with transaction.atomic():
        had_lease = bool(Worker.objects.filter(pk=worker_id).update(leased_until=until))
        if not had_lease:
            Worker.objects.get_or_create(pk=worker_id, defaults={"leased_until": until})
        rows = (Presence(worker_id=worker_id, user_id=user_id) for user_id in user_ids)
        Presence.objects.bulk_create(rows, batch_size=_BATCH, ignore_conflicts=True)
    return had_lease


def mark_offline(worker_id: str, user_ids: list[str]) -> None:
    for first in range(0, len(user_ids), _BATCH):
        with transaction.atomic():
            some = user_ids[first : first + _BATCH]
            Presence.objects.filter(worker=worker_id, user__in=some).delete()


def delete_worker(worker_id: str) -> None:
    Worker.objects.filter(pk=worker_id).delete()


def delete_expired_workers() -> list[str]:
    """Delete workers whose lease has expired, and return the ids of their connected users."""
    lost = Worker.objects.filter(leased_until__lt=clock.now_ms())
    if not lost.exists():
        return []
    with transaction.atomic():
        user_ids = list(Presence.objects.filter(worker__in=lost).values_list("user", flat=True))
        lost.delete()
    return user_ids
