"""The consumer for the event socket."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress

from django.utils import translation
from django.utils.translation import gettext, gettext_lazy
from rest_framework.exceptions import ValidationError

from api.common.permissions import require_scope
from api.common.problems import as_refusal
from api.live import access, requests
from api.live.admission import AdmittingConsumer
from api.live.base import read_frame
from api.live.handshake import Visitor
from api.live.outbox import Outbox
from games.engine.views import Json
from games.errors import Forbidden, Invalid, NotFound, Refusal, Unauthenticated, Unavailable
from games.infra import bulletins, metrics
from games.infra.lazy_json import encode
from games.infra.limits import sockets, windows
from games.infra.limits.shares import Share
from games.infra.threads import in_thread
from games.invitations.access import is_stranger, sign_in_needed
from games.models import Token
from games.models.users import OVERLAY, Scope
from games.notices.selectors import notices_topic, unread_view
from games.races.news import seats_topic

from . import hub, online, registry, topics
from .registry import subjects

MAX_TOPICS = 100

Greeting = dict[Hashable, Json]  # messages, each by its key in the outbox


class EventConsumer(AdmittingConsumer):
    """An event socket. It handles messages in order, while a second task sends the hub's news."""

    is_rechecked_while_idle = False
    greeting_priority = 1  # race sockets go first, since their clocks are running
    share = Share(at_once=2, max_pending=sockets.PER_ADDRESS.max_open)
    listener: hub.Listener | None = None
    user_id: str | None = None

    async def on_admitted(self, visitor: Visitor) -> None:
        if self.listener is None:  # watched topics are kept after an `auth` message
            self.listener = hub.Listener(visitor.origin, visitor.language, Outbox(self.offer), [])
            self.listener.on_refused = self._end_watch
            self.topics: set[str] = set()
            self.keys: dict[str, Token] = {}  # overlay keys, by topic
            self.sender = asyncio.create_task(self._send_news(self.listener.outbox))
            metrics.EVENT_SOCKETS.inc()
        self.listener.credentials, self.listener.language = visitor.credentials, visitor.language
        self.listener.user_id = visitor.user_id
        if user_id := visitor.user_id:
            self.user_id = user_id
            online.arrive(user_id)
            await online.store_arrival(user_id)

            async def greet() -> Greeting:
                return {"inbox": await in_thread(topics.inbox, user_id, visitor.origin)}

            async def greet_with_notices() -> Greeting:
                unread = await in_thread(unread_view, user_id)
                return (
                    {("notices", user_id): subjects["notices"].message(unread, "")}
                    if unread["notices"]
                    else {}
                )

            await self._subscribe(bulletins.inbox(user_id), greet)
            if visitor.token is None or Scope.ACCOUNT in visitor.token.scopes:
                await self._subscribe(notices_topic(user_id), greet_with_notices)

    def on_dismissed(self) -> None:
        if self.listener and self.user_id:
            self._unsubscribe(bulletins.inbox(self.user_id))
            self._unsubscribe(notices_topic(self.user_id))
            for callback in registry.on_user_left:
                callback(self)
            online.depart(self.user_id)
            self.user_id = None

    def clean_up(self) -> None:
        super().clean_up()
        if self.listener:
            for topic in [*self.keys, *self.topics]:
                self._unwatch(topic)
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
                    async with self.slot():
                        await self._watch(about["topic"])
                case "unwatch":
                    about = requests.Watch.read(asked)
                    topics.check_topic(about["topic"])
                    self._unwatch(about["topic"])
                case str(command) if command in registry.commands:
                    await registry.commands[command](self)
                case _:
                    choices = ", ".join(["auth", "ping", "watch", "unwatch", *registry.commands])
                    raise Invalid(
                        {"type": [gettext("Must be one of %(choices)s.") % {"choices": choices}]}
                    )
        except (Refusal, ValidationError) as error:
            await self.send_error(as_refusal(error) or Unavailable(), **about)

    def require_player(self) -> tuple[str, hub.Listener]:
        """Return (user id, this socket's listener), or raise if the visitor may not play."""
        if not (self.visitor and self.user_id and self.listener) or self.is_revoked:
            raise Unauthenticated(
                gettext("Only a user can wait for a match. Send an 'auth' message first.")
            )
        require_scope(self.visitor.token, Scope.PLAY)
        access.note_use(self.visitor.credentials)
        return self.user_id, self.listener

    async def _watch(self, topic: str) -> None:
        assert self.visitor is not None
        origin, address = self.visitor.origin, self.visitor.address
        topics.check_topic(topic)
        own = {bulletins.inbox(self.user_id), notices_topic(self.user_id)} if self.user_id else ()
        if len(self.topics - {topic, *own}) >= MAX_TOPICS:
            raise Forbidden(
                gettext("A socket watches at most %(limit)s topics. Unwatch one first.")
                % {"limit": MAX_TOPICS}
            )
        key = await in_thread(topics.overlay_key_in, topic) if topic.startswith(OVERLAY) else None
        if is_stranger(self.user_id) and not key:
            raise sign_in_needed()
        if key and self.keys.keys() - {topic}:
            raise Forbidden(gettext("A socket watches with one overlay key at a time."))

        def read() -> topics.State:
            windows.WATCHES.spend(address)
            return topics.state_for_overlay(key) if key else topics.state_of(topic, self.user_id)

        async def greet() -> Greeting:
            state = await in_thread(read)
            if topic == bulletins.PUBLIC:
                state.append(("online", "", online.summary))
            views: Greeting = {
                (kind, subject): subjects[kind].message(view, origin)
                for kind, subject, view in state
            }
            return {("watching", topic): {"type": "watching", "topic": topic}, **views}

        await self._subscribe(seats_topic(key.user_id) if key else topic, greet)
        if key:
            self.keys[topic] = key
            access.watch(key.id, self._on_key_revoked, even_if_idle=True)

    def _unwatch(self, topic: str) -> None:
        if key := self.keys.pop(topic, None):
            access.unwatch(key.id, self._on_key_revoked)
            topic = seats_topic(key.user_id)
        self._unsubscribe(topic)

    def _end_watch(self, topic: str) -> None:
        """Stop sending a topic that the user may no longer see, and tell them."""
        assert self.listener is not None
        self._unsubscribe(topic)
        with translation.override(self.listener.language):
            error = {"type": "error", "code": NotFound.code, "detail": str(NotFound.detail)}
        self.listener.outbox.put(("watching", topic), encode(error | {"topic": topic}))

    def _on_key_revoked(self) -> None:
        self._revoke(gettext_lazy("That overlay key has been revoked."))

    async def _subscribe(self, topic: str, greet: Callable[[], Awaitable[Greeting]]) -> None:
        """Subscribe to a topic. Send `greet`'s messages, then any events that came as it ran."""
        assert self.listener is not None
        meanwhile = hub.Listener(
            self.listener.origin, self.listener.language, Outbox(), [], self.user_id
        )
        hub.subscribe(topic, meanwhile)
        try:
            greeting = await greet()
        finally:
            hub.unsubscribe(topic, meanwhile)
        for key, each in greeting.items():
            self.listener.outbox.put(key, encode(each))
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
