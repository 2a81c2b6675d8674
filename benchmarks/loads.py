"""Ways to drive a server's sockets."""

import asyncio
import random
from collections.abc import Sequence
from functools import partial
from time import perf_counter
from typing import NamedTuple

from .sockets import Socket
from .targets import Races, Target


async def connect(target: Target, races: Races) -> list[Socket]:
    return [
        await Socket.open(target.port, race_id, token)
        for race_id, tokens in races
        for token in tokens
    ]


async def cpu_per_move(target: Target, players: Sequence[Socket], moves_each: int) -> float:
    """A closed loop: each player moves again as soon as they are answered. In µs."""

    def carry_on(player: Socket, last: int, done: asyncio.Future[None], seq: int) -> None:
        if seq < last:
            player.move()
        elif not done.done():
            done.set_result(None)

    finishes = [asyncio.get_running_loop().create_future() for _ in players]
    before = target.cpu_seconds()
    for player, done in zip(players, finishes, strict=True):
        player.on_game = partial(carry_on, player, player.seq + moves_each, done)
        player.move()
    await asyncio.wait_for(asyncio.gather(*finishes), 120)
    return (target.cpu_seconds() - before) / (len(players) * moves_each) * 1e6


class Latencies(NamedTuple):
    answers: list[float]  # ms
    progress: list[float]


async def paced(players: Sequence[Socket], seconds: int, *, pairs: bool = False) -> Latencies:
    """Each player moves once a second, at a moment of their own. A late answer delays no clock."""
    found, chance = Latencies([], []), random.Random(seconds)
    due: dict[tuple[Socket, int], float] = {}

    def note(into: list[float], mover: Socket, seq: int) -> None:
        into.append((perf_counter() - due[mover, seq]) * 1000)

    def move(player: Socket, seq: int) -> None:
        due[player, seq], player.seq = perf_counter(), seq - 1
        player.move()

    async def play(player: Socket) -> None:
        first, start = player.seq + 1, perf_counter() + chance.random()
        for turn in range(seconds):
            await asyncio.sleep(start + turn - perf_counter())
            move(player, first + turn)

    for index, player in enumerate(players):
        player.on_game = partial(note, found.answers, player)
        if pairs:
            player.on_progress = partial(note, found.progress, players[index ^ 1])
    await asyncio.gather(*map(play, players))
    await asyncio.sleep(1)
    assert len(found.answers) == len(players) * seconds, "some moves were never answered"
    return found


def p99(values: Sequence[float]) -> float:
    return sorted(values)[int(len(values) * 0.99)]
