"""One event socket."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress

import orjson
from rest_framework.exceptions import ValidationError

from api.common.permissions import require_scope
from api.common.problems import as_refusal
from api.live import access, requests
from api.live.admission import AdmittingConsumer, turns
from api.live.base import read_frame
from api.live.handshake import Visitor
from api.live.outbox import Outbox
from games.engine.views import Json
from games.errors import Forbidden, Invalid, Refusal, Unauthenticated, Unavailable
from games.infra import metrics, notices
from games.infra.db import in_thread
from games.infra.limits import windows
from games.models.users import Scope

from . import hub, online, topics, waiting
from .subjects import message

MOST_TOPICS = 100

Greeting = dict[Hashable, Json]  # messages, each by its key in the outbox


class EventConsumer(AdmittingConsumer):
    """Answers its client's messages in order, while a second task sends on what the hub hears."""

    is_rechecked_while_idle = False
    greeting_priority = 1  # after races, whose clocks are running
    listener: hub.Listener | None = None
    user_id: str | None = None

    async def on_admitted(self, visitor: Visitor) -> None:
        if self.listener is None:  # what it watches outlasts an `auth`
            self.listener = hub.Listener(visitor.origin, Outbox(self.offer), [])
            self.topics: set[str] = set()
            self.sender = asyncio.create_task(self._send_news(self.listener.outbox))
            metrics.EVENT_SOCKETS.inc()
        self.listener.credentials = visitor.credentials
        if user_id := visitor.user_id:
            self.user_id = user_id
            online.arrive(user_id)
            await online.store_arrival(user_id)

            async def greet() -> Greeting:
                return {"inbox": await in_thread(topics.inbox, user_id, visitor.origin)}

            await self._subscribe(notices.inbox(user_id), greet)

    def on_dismissed(self) -> None:
        if self.listener and self.user_id:
            self._unsubscribe(notices.inbox(self.user_id))
            waiting.leave(self.user_id, self.listener)
            online.depart(self.user_id)
            self.user_id = None

    def clean_up(self) -> None:
        super().clean_up()
        if self.listener:
            for topic in list(self.topics):
                self._unsubscribe(topic)
            self.sender.cancel()
            metrics.EVENT_SOCKETS.dec()

    async def websocket_receive(self, frame: Json) -> None:
        about: Json = {}
        try:
            asked = read_frame(frame.get("text"))
            match asked.get("type"):
                case "ping":
                    await self.send_pong()
                case "auth":
                    await self.authenticate(**requests.SocketAuth.read(asked))
                case "watch":
                    about = requests.Watch.read(asked)
                    async with turns.turn(self.greeting_priority):
                        await self._watch(about["topic"])
                case "unwatch":
                    about = requests.Watch.read(asked)
                    topics.check_topic(about["topic"])
                    self._unsubscribe(about["topic"])
                case "queue":
                    async with turns.turn(self.greeting_priority):
                        await waiting.join(*self._player())
                case "unqueue":
                    waiting.leave(*self._player())
                    await waiting.give_up_tickets()
                case _:
                    known = "auth, ping, watch, unwatch, queue, unqueue"
                    raise Invalid({"type": [f"Must be one of {known}."]})
        except (Refusal, ValidationError) as error:
            await self.send_error(as_refusal(error) or Unavailable(), **about)

    def _player(self) -> tuple[str, hub.Listener]:
        if not (self.visitor and self.user_id and self.listener) or self.is_revoked:
            raise Unauthenticated("Only a user can wait for a match. Send an 'auth' message first.")
        require_scope(self.visitor.token, Scope.PLAY)
        access.note_use(self.visitor.credentials)
        return self.user_id, self.listener

    async def _watch(self, topic: str) -> None:
        assert self.visitor is not None
        origin, address = self.visitor.origin, self.visitor.address
        topics.check_topic(topic)
        if len(self.topics - {topic}) - bool(self.user_id) >= MOST_TOPICS:
            raise Forbidden(f"A socket watches at most {MOST_TOPICS} topics. Unwatch one first.")

        def read() -> topics.State:
            windows.WATCHES.spend(address)
            return topics.state_of(topic)

        async def greet() -> Greeting:
            state = await in_thread(read)
            if topic == notices.PUBLIC:
                state.append(("online", "", online.summary))
            views: Greeting = {
                (kind, key): message(kind, view, origin) for kind, key, view in state
            }
            return {("watching", topic): {"type": "watching", "topic": topic}, **views}

        await self._subscribe(topic, greet)

    async def _subscribe(self, topic: str, greet: Callable[[], Awaitable[Greeting]]) -> None:
        """Listen first and read second, so that nothing falls between. The greeting still leads."""
        assert self.listener is not None
        meanwhile = hub.Listener(self.listener.origin, Outbox(), [])
        hub.subscribe(topic, meanwhile)
        try:
            greeting = await greet()
        finally:
            hub.unsubscribe(topic, meanwhile)
        for key, each in greeting.items():
            self.listener.outbox.put(key, orjson.dumps(each))
        for key, news in meanwhile.outbox.take_now().items():
            self.listener.outbox.put(key, news)
        self.topics.add(topic)
        hub.subscribe(topic, self.listener)

    def _unsubscribe(self, topic: str) -> None:
        if self.listener and topic in self.topics:
            self.topics.remove(topic)
            hub.unsubscribe(topic, self.listener)

    async def _send_news(self, outbox: Outbox) -> None:
        with suppress(OSError):
            while True:
                for news in (await outbox.take()).values():
                    assert isinstance(news, bytes)
                    await self.send_message(news)
