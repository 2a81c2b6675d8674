"""The bus for several workers, which relays messages through Redis."""

import asyncio
import logging
import secrets
from collections import defaultdict
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import orjson
from django.conf import settings
from redis import Redis
from redis.asyncio import ConnectionPool
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import AuthenticationError, RedisError, ResponseError

from games.errors import Unavailable
from games.infra.db_errors import OUTAGE_ERRORS
from games.infra.namespace import redis_prefix
from games.infra.threads import in_thread

from .base import Bus, Listener, Message

logger = logging.getLogger(__name__)

_TIMEOUT_S = settings.WAITS.redis_answer
_RETRY_S, _RETRY_REFUSED_S = 0.25, 5
_GATHER_S = 0.01  # a topic's messages within this interval are published together


class RedisBus(Bus):
    """A bus that delivers locally at once, and to other workers through Redis pub/sub.

    Unlike with channels-redis, a send never waits for Redis or fails with it, so moves go on while
    Redis is down. `api.live.repair` recovers the messages that are lost meanwhile.
    """

    def __init__(self, url: str) -> None:
        super().__init__()
        self._pool = ConnectionPool.from_url(
            url, protocol=2, socket_timeout=None, socket_connect_timeout=_TIMEOUT_S
        )
        self._url = url
        self._was_refused = False
        self._name = secrets.token_hex(8).encode()
        self._unsent: dict[str, list[Message]] | None = None  # None while Redis is down
        self._has_unsent, self._topics_changed = asyncio.Event(), asyncio.Event()

    async def run(self) -> None:
        self._attach_to_loop()
        with suppress(Unavailable):  # the scheduler restarts this method
            self._prefix = await in_thread(redis_prefix)
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._stay_connected(self._send_batches))
                tasks.create_task(self._stay_connected(self._receive))

    def subscribe(self, topic: str, listener: Listener) -> None:
        super().subscribe(topic, listener)
        self._topics_changed.set()

    def unsubscribe(self, topic: str, listener: Listener) -> None:
        super().unsubscribe(topic, listener)
        self._topics_changed.set()

    def _send(self, topic: str, message: Message) -> None:
        self.deliver(topic, message)
        if self._unsent is not None:
            self._unsent[topic].append(message)
            self._has_unsent.set()

    def _send_to_servers(self, topic: str, message: Message) -> None:
        try:
            # The prefix needs a query, which Django forbids if the caller's thread is async.
            with ThreadPoolExecutor(1) as thread:
                channel = thread.submit(redis_prefix).result() + topic
            with Redis.from_url(self._url, socket_timeout=_TIMEOUT_S) as redis:
                redis.publish(channel, self._name + orjson.dumps([message]))
        except (RedisError, *OUTAGE_ERRORS) as error:
            logger.warning("Players will hear of this change seconds late: %s", error)

    async def _stay_connected(self, work: Callable[[AbstractConnection], Awaitable[None]]) -> None:
        was_up = True
        while True:
            connection = self._pool.make_connection()  # type: ignore[no-untyped-call]
            pause_s = _RETRY_S
            try:
                async with asyncio.timeout(_TIMEOUT_S):
                    await connection.connect()
                was_up = True
                await work(connection)
            except* (AuthenticationError, ResponseError) as failure:
                self._note_refusal(failure.exceptions[0])
                pause_s = _RETRY_REFUSED_S
            except* (RedisError, OSError) as failure:
                if was_up:
                    logger.warning("Redis is away: %s", failure.exceptions[0])
                was_up = False
            finally:
                await connection.disconnect(nowait=True)
            await asyncio.sleep(pause_s)

    def _note_refusal(self, error: BaseException) -> None:
        if not self._was_refused:
            logger.warning(
                "Redis refuses this server: %s. Check REDIS_URL, and that its user may use the "
                "channels &duchess.*. Until then, workers hear of each other's moves seconds late.",
                str(error).rstrip("."),
            )
        self._was_refused = True

    async def _send_batches(self, connection: AbstractConnection) -> None:
        """Publish queued messages in a loop, with one command per topic and one write per batch."""
        self._unsent = defaultdict(list)
        try:
            while True:
                if not await _wait_or_time_out(self._has_unsent):
                    commands: list[tuple[str | bytes, ...]] = [("PING",)]
                else:
                    unsent, self._unsent = self._unsent, defaultdict(list)
                    commands = [
                        ("PUBLISH", self._prefix + topic, self._name + orjson.dumps(messages))
                        for topic, messages in unsent.items()
                    ]
                async with asyncio.timeout(_TIMEOUT_S):
                    await connection.send_packed_command(connection.pack_commands(commands))
                    for _ in commands:
                        await connection.read_response()
                await asyncio.sleep(_GATHER_S)
        finally:
            self._unsent = None

    async def _receive(self, connection: AbstractConnection) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._follow_topics(connection))
            tasks.create_task(self._listen(connection))

    async def _follow_topics(self, connection: AbstractConnection) -> None:
        subscribed: set[str] = set()
        while True:
            wanted = set(self.listeners)
            changes = {"SUBSCRIBE": wanted - subscribed, "UNSUBSCRIBE": subscribed - wanted}
            for command, topics in changes.items():
                if topics:
                    await connection.send_command(
                        command, *(self._prefix + name for name in topics)
                    )
            subscribed = wanted
            if not await _wait_or_time_out(self._topics_changed):
                await connection.send_command("PING")

    async def _listen(self, connection: AbstractConnection) -> None:
        loop = asyncio.get_running_loop()
        # A live connection is never silent for this long, because it is pinged.
        async with asyncio.timeout(None) as silence:
            while True:
                if (silence.when() or 0) < loop.time() + 2 * _TIMEOUT_S:
                    silence.reschedule(loop.time() + 3 * _TIMEOUT_S)
                match await connection.read_response():
                    case [b"message", bytes(channel), bytes(data)]:
                        if not data.startswith(self._name):
                            for message in orjson.loads(data[len(self._name) :]):
                                self.deliver(channel.decode().removeprefix(self._prefix), message)


async def _wait_or_time_out(event: asyncio.Event) -> bool:
    """Wait for the event, clear it and return True. Return False if it is time for a ping."""
    try:
        async with asyncio.timeout(_TIMEOUT_S):
            await event.wait()
    except TimeoutError:
        return False
    event.clear()
    return True
