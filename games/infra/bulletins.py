"""Bulletins, which tell event sockets on every worker that something has changed.

A bulletin is stored as a row in the change's own transaction, and published on the bus after the
commit. Each worker compares the recent rows with the messages it has received, so one query finds
every lost message, however many sockets there are.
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
    """Return the name of the topic for a user's private messages, which only they can watch."""
    return f"inbox:{user_id}"


def inboxes(user_ids: Iterable[str]) -> list[str]:
    return [*map(inbox, sorted(set(user_ids)))]


def post(kind: str, subject: str, audience: Iterable[str], view: Json | None = None) -> None:
    """Store a notice that `subject` has changed, and send it to WebSockets after the commit.

    `audience` lists the topics to notify. With no `view` (the JSON to send), each worker builds it.
    """
    transaction.on_commit(partial(send, record(kind, subject, audience), view))


def record(kind: str, subject: str, audience: Iterable[str]) -> Json:
    """Store a notice that `subject` has changed, and return it to `send` after the commit."""
    fields: Json = {"kind": kind, "subject": subject, "audience": list(audience)}
    return fields | {"id": Bulletin.objects.create(at=clock.now_ms(), **fields).pk}


def send(bulletin: Json, view: Json | None = None) -> None:
    get_bus().publish(BUS_TOPIC, bulletin | {"view": view})


def recorded_since(since_ms: int, but: Collection[int]) -> list[Json]:
    """Return the change notices stored since `since_ms`, except those whose ids are in `but`."""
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
