"""The benchmark of the event socket: two workers, and news that must cross between them."""

import asyncio
import random
import sys
from contextlib import ExitStack
from functools import partial
from statistics import median
from time import perf_counter

import httpx
import orjson
import psycopg

from tests.support.stores import Postgres, Redis, stores_are_installed

from .loads import p99
from .sockets import Socket
from .table import Row
from .targets import Target, product

_SOCKETS, _CHALLENGES, _EVERY_S = 2000, 600, 0.1
_IDLE_S = 30
_STATISTICS_LAG_S = 11  # an idle PostgreSQL backend reports within 10 s


class EventSocket(Socket):
    def __init__(self, race_id: str, token: str | None) -> None:
        super().__init__(race_id, token)
        self.path = "/ws/v1/events"
        self.heard: asyncio.Future[float] | None = None

    def on_text(self, text: bytes) -> None:
        kind = orjson.loads(text)["type"]
        assert kind != "error", text
        if kind == "challenge" and self.heard:
            self.heard.set_result(perf_counter())
        self.greeted.set()


async def events() -> list[Row]:
    if not stores_are_installed():
        sys.exit("The events benchmark needs PostgreSQL and Redis.")
    with ExitStack() as stack:
        postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
        worker = partial(product, [postgres, redis], {"DUCHESS_SECRET_KEY": "k" * 50})
        sender, holder = stack.enter_context(worker()), stack.enter_context(worker())
        users = await _guests(sender, _SOCKETS + 100)
        sockets = [await EventSocket.open(holder.port, "", token) for _, token in users[:100]]
        few, before = await _transactions_a_second(postgres), holder.memory_kib()
        sockets += [await EventSocket.open(holder.port, "", token) for _, token in users[100:]]
        many, after = await _transactions_a_second(postgres), holder.memory_kib()
        waits = await _challenge(sender, list(zip(users, sockets, strict=True)))
    return [
        Row(
            f"Memory for each of {_SOCKETS:,} idle event sockets",
            (after - before) / _SOCKETS,
            " KiB",
            48,
        ),
        Row("Both workers' transactions a second, with 100 idle sockets", few),
        Row(f"  with {_SOCKETS:,} more, against that", many / few, "×", 1.1),
        Row(
            "From sending a challenge to its event on the other worker: median",
            median(waits),
            " ms",
        ),
        Row("  p99", p99(waits), " ms", 100),
    ]


async def _guests(target: Target, count: int) -> list[tuple[str, str]]:
    """Each one's id and token."""
    async with httpx.AsyncClient(base_url=f"{target.server.url}/api/v1") as http:
        made = [(await http.post("/guests", json={})).json() for _ in range(count)]
    return [(each["user"]["id"], each["token"]) for each in made]


async def _transactions_a_second(postgres: Postgres) -> float:
    def count() -> int:
        with psycopg.connect(postgres.url) as connection:
            [(total,)] = connection.execute("SELECT sum(xact_commit) FROM pg_stat_database")
        return int(total)

    await asyncio.sleep(_STATISTICS_LAG_S)
    first = count()
    await asyncio.sleep(_IDLE_S)
    return (count() - first) / _IDLE_S


async def _challenge(
    target: Target, users: list[tuple[tuple[str, str], EventSocket]]
) -> list[float]:
    """Ten a second, whether or not the last has been answered. In ms, with the request's time."""
    chosen = random.Random(0).sample(users, 2 * _CHALLENGES)

    async def send(number: int) -> float:
        ((_, token), _), ((user_id, _), socket) = chosen[2 * number : 2 * number + 2]
        await asyncio.sleep(number * _EVERY_S)
        socket.heard, began = asyncio.get_running_loop().create_future(), perf_counter()
        headers = {"Authorization": f"Bearer {token}"}
        (await http.post("/challenges", json={"to": user_id}, headers=headers)).raise_for_status()
        return (await asyncio.wait_for(socket.heard, 15) - began) * 1000

    async with httpx.AsyncClient(base_url=f"{target.server.url}/api/v1") as http:
        return await asyncio.gather(*map(send, range(_CHALLENGES)))
