"""Telling event sockets, on every worker, that something has changed.

A bulletin is a row in the change's own transaction, and after the commit a message on the bus. Each
worker compares the recent rows with what it has heard, so one query finds every lost message,
however many sockets there are.
"""

from collections.abc import Collection, Iterable
from functools import partial

from django.db import transaction

from games import clock
from games.engine.views import Json
from games.models import Bulletin

from .bus import get_bus

BUS_TOPIC = "bulletins"
PUBLIC = "public"
_KEEP_MS = 10 * 60 * 1000


def inbox(user_id: str) -> str:
    """The topic of a user's own news, which nobody else can watch."""
    return f"inbox:{user_id}"


def inboxes(user_ids: Iterable[str]) -> list[str]:
    return [*map(inbox, sorted(set(user_ids)))]


def post(kind: str, subject: str, audience: Iterable[str], view: Json | None = None) -> None:
    """Record a change, and send it after the commit. Without a `view`, workers read their own."""
    transaction.on_commit(partial(send, record(kind, subject, audience), view))


def record(kind: str, subject: str, audience: Iterable[str]) -> Json:
    """The first half of `post`, for a caller who has no view until the commit."""
    fields: Json = {"kind": kind, "subject": subject, "audience": list(audience)}
    return fields | {"id": Bulletin.objects.create(at=clock.now_ms(), **fields).pk}


def send(bulletin: Json, view: Json | None = None) -> None:
    get_bus().publish(BUS_TOPIC, bulletin | {"view": view})


def recorded_since(since_ms: int, but: Collection[int]) -> list[Json]:
    rows = Bulletin.objects.filter(at__gte=since_ms).order_by("pk")
    missed = [key for key in rows.values_list("pk", flat=True) if key not in but]
    fields = ("id", "kind", "subject", "audience")
    return [
        {name: getattr(row, name) for name in fields}
        for row in Bulletin.objects.in_bulk(missed).values()
    ]


def discard_old() -> None:
    old = Bulletin.objects.filter(at__lt=clock.now_ms() - _KEEP_MS)
    if old.exists():
        old.delete()
