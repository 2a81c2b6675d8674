"""The feed that turns bulletins into socket messages, and recovers those that the bus lost."""

import asyncio
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress

from django.conf import settings

from api.live import access
from games import clock
from games.accounts.tokens import REVOKED
from games.engine.views import Json
from games.errors import NotFound, Unavailable
from games.infra import bulletins
from games.infra.bus import get_bus
from games.infra.threads import in_thread

from . import hub
from .registry import subjects

# Polls overlap, because a bulletin is timestamped before its commit and by another worker.
_OVERLAP_MS = 15_000
_RETRY_S = 1

Subject = tuple[str, str]  # a kind, and an id


async def feed_sockets_forever() -> None:
    feed = Feed()
    with get_bus().subscription(bulletins.BUS_TOPIC, feed.hear):
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(feed.read_views_forever())
            tasks.create_task(feed.catch_up_forever())


class Feed:
    def __init__(self) -> None:
        self._since_ms = clock.now_ms()  # greetings cover anything earlier
        self._heard: dict[int, int] = {}  # arrival time, by bulletin id
        self._told: dict[Subject, tuple[int, int]] = {}  # last version sent, and when
        self._unread: dict[Subject, set[str]] = defaultdict(set)  # views to load, with topics
        self._has_unread = asyncio.Event()

    def hear(self, bulletin: Json) -> None:
        if bulletin["id"] in self._heard:
            return
        self._heard[bulletin["id"]] = clock.now_ms()
        kind, audience, view = bulletin["kind"], bulletin["audience"], bulletin.get("view")
        if kind == REVOKED:
            access.close_sockets_of(audience)
        elif kind in subjects:
            subject = (kind, bulletin["subject"])
            # Record the view's version even with no listeners, since an older view may arrive
            # later.
            if not (view and self._tell(subject, view, audience)) and hub.is_heard(audience):
                self._read_soon(subject, audience)

    async def read_views_forever(self) -> None:
        """Load and send each changed object in turn, so a burst of changes is loaded once."""
        while True:
            await self._has_unread.wait()
            self._has_unread.clear()
            for subject in list(self._unread):
                kind, key = subject
                audience = list(self._unread.pop(subject))
                try:
                    with suppress(NotFound):
                        view, readers = await in_thread(subjects[kind].read_with_readers, key)
                        if not self._tell(subject, view, audience, readers):
                            self._read_soon(subject, audience)
                except Unavailable:
                    self._read_soon(subject, audience)
                    await asyncio.sleep(_RETRY_S)

    async def catch_up_forever(self) -> None:
        while True:
            with suppress(Unavailable):
                await self.catch_up()
            await asyncio.sleep(settings.WAITS.socket_repair)

    async def catch_up(self) -> None:
        began_ms = clock.now_ms()
        for bulletin in await in_thread(bulletins.recorded_since, self._since_ms, set(self._heard)):
            self.hear(bulletin)
        self._since_ms = max(self._since_ms, began_ms - _OVERLAP_MS)
        forgotten_ms = self._since_ms - _OVERLAP_MS
        self._heard = {key: at for key, at in self._heard.items() if at > forgotten_ms}
        self._told = {key: told for key, told in self._told.items() if told[1] > forgotten_ms}

    def _tell(
        self,
        subject: Subject,
        view: Json,
        audience: list[str],
        readers: Collection[str] | None = None,
    ) -> bool:
        """Send an object's state to the `audience` topics. Return whether it was sent.

        It is not sent if a newer version of the object already has been.
        """
        version = subjects[subject[0]].version(view)
        if version < self._told.get(subject, (0, 0))[0]:
            return False
        self._told[subject] = (version, clock.now_ms())
        hub.deliver(*subject, view, audience, readers)
        return True

    def _read_soon(self, subject: Subject, audience: list[str]) -> None:
        self._unread[subject].update(audience)
        self._has_unread.set()
