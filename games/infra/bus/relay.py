"""The channel layer of several workers."""

import asyncio
import logging
import secrets
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress

import orjson
from django.conf import settings
from redis.asyncio import ConnectionPool
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import AuthenticationError, RedisError, ResponseError

from games.errors import Unavailable
from games.infra.db import in_thread
from games.infra.namespace import redis_prefix

from .local import LocalLayer, Member, Message

logger = logging.getLogger(__name__)

_TIMEOUT_S = settings.WAITS.redis_answer
_RETRY_S, _RETRY_REFUSED_S = 0.25, 5
_GATHER_S = 0.01  # under load, what a busy race says in this long goes as one message


class RelayLayer(LocalLayer):
    """Delivers group messages here at once, and to other workers through Redis pub/sub.

    Unlike channels-redis, a send never waits for Redis or fails with it, so moves go on while it
    is away. What is lost meanwhile, `api.live.repair` makes good.
    """

    def __init__(self, url: str) -> None:
        super().__init__()
        self._pool = ConnectionPool.from_url(
            url, protocol=2, socket_timeout=None, socket_connect_timeout=_TIMEOUT_S
        )
        self._was_refused = False
        self._name = secrets.token_hex(8).encode()
        self._unsent: dict[str, list[Message]] | None = None  # None while Redis is away
        self._has_unsent, self._groups_changed = asyncio.Event(), asyncio.Event()

    async def run(self) -> None:
        with suppress(Unavailable):  # it is run again
            self._prefix = await in_thread(redis_prefix)
            await asyncio.gather(self._keep_up(self._publish), self._keep_up(self._subscribe))

    async def group_send(self, group: str, message: Message) -> None:
        self.deliver(group, message)
        if self._unsent is not None:
            self._unsent[group].append(message)
            self._has_unsent.set()

    def listen(self, group: str, member: Member) -> None:
        super().listen(group, member)
        self._groups_changed.set()

    def stop_listening(self, group: str, member: Member) -> None:
        super().stop_listening(group, member)
        self._groups_changed.set()

    async def _keep_up(self, duty: Callable[[AbstractConnection], Awaitable[None]]) -> None:
        was_up = True
        while True:
            connection = self._pool.make_connection()  # type: ignore[no-untyped-call]
            pause_s = _RETRY_S
            try:
                async with asyncio.timeout(_TIMEOUT_S):
                    await connection.connect()
                was_up = True
                await duty(connection)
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

    async def _publish(self, connection: AbstractConnection) -> None:
        """Each group's messages go as one, and all groups' in one write."""
        self._unsent = defaultdict(list)
        try:
            while True:
                if not await _wait(self._has_unsent):
                    commands: list[tuple[str | bytes, ...]] = [("PING",)]
                else:
                    unsent, self._unsent = self._unsent, defaultdict(list)
                    commands = [
                        ("PUBLISH", self._prefix + group, self._name + orjson.dumps(messages))
                        for group, messages in unsent.items()
                    ]
                async with asyncio.timeout(_TIMEOUT_S):
                    await connection.send_packed_command(connection.pack_commands(commands))
                    for _ in commands:
                        await connection.read_response()
                await asyncio.sleep(_GATHER_S)
        finally:
            self._unsent = None

    async def _subscribe(self, connection: AbstractConnection) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._follow_groups(connection))
            tasks.create_task(self._listen(connection))

    async def _follow_groups(self, connection: AbstractConnection) -> None:
        subscribed: set[str] = set()
        while True:
            wanted = set(self.groups)
            changes = {"SUBSCRIBE": wanted - subscribed, "UNSUBSCRIBE": subscribed - wanted}
            for command, groups in changes.items():
                if groups:
                    await connection.send_command(
                        command, *(self._prefix + name for name in groups)
                    )
            subscribed = wanted
            if not await _wait(self._groups_changed):
                await connection.send_command("PING")

    async def _listen(self, connection: AbstractConnection) -> None:
        loop = asyncio.get_running_loop()
        # Pings keep a live connection from ever being silent for this long.
        async with asyncio.timeout(None) as silence:
            while True:
                if (silence.when() or 0) < loop.time() + 2 * _TIMEOUT_S:
                    silence.reschedule(loop.time() + 3 * _TIMEOUT_S)
                match await connection.read_response():
                    case [b"message", bytes(channel), bytes(data)]:
                        if not data.startswith(self._name):
                            for message in orjson.loads(data[len(self._name) :]):
                                self.deliver(channel.decode().removeprefix(self._prefix), message)


async def _wait(event: asyncio.Event) -> bool:
    """Take the event, or return False once it is time for a ping."""
    try:
        async with asyncio.timeout(_TIMEOUT_S):
            await event.wait()
    except TimeoutError:
        return False
    event.clear()
    return True
