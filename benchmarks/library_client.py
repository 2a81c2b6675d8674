"""The closed loop of moves, driven by the `websockets` library as most programs would.

It is slower than our own client, so fewer moves arrive together and share a commit.
"""

import asyncio
from functools import partial

import orjson
from websockets.asyncio.client import ClientConnection, connect

from tests.support.lines import CYCLE, move_at

from .service import Round, alternate
from .table import Row
from .targets import Target, bare_asgi, product


class Player:
    def __init__(self, connection: ClientConnection) -> None:
        self.connection, self.seq = connection, 0

    async def read_game(self) -> None:
        while (message := orjson.loads(await self.connection.recv()))["type"] != "game":
            assert message["type"] != "error", message
        self.seq = message["game"]["seq"]

    async def play(self, moves: int) -> None:
        for seq in range(self.seq + 1, self.seq + 1 + moves):
            move = orjson.dumps({"type": "move", "seq": seq, "move": move_at(seq)})
            await self.connection.send(move, text=True)
            await self.read_game()


async def library_cost() -> list[Row]:
    with bare_asgi() as bare, product() as ours:
        # Bare ASGI's cost swings by a third between rounds, which five do not even out.
        least, cpu = await alternate(await _closed_loop(bare), await _closed_loop(ours), times=15)
    return [
        Row("CPU per move, driven by the websockets library", cpu, " µs"),
        Row("  against bare ASGI", cpu / least, "×", at_most=2.5),
    ]


async def _closed_loop(target: Target) -> Round:
    players = []
    for race_id, tokens in target.seed(50):
        for token in tokens:
            url = f"ws://127.0.0.1:{target.port}/ws/v1/races/{race_id}"
            headers = {"Authorization": f"Bearer {token}"}
            players.append(Player(await connect(url, additional_headers=headers, proxy=None)))
            await players[-1].read_game()
    return partial(_cpu_per_move, target, players)


async def _cpu_per_move(target: Target, players: list[Player]) -> float:
    before = target.cpu_seconds()
    await asyncio.gather(*(player.play(len(CYCLE)) for player in players))
    return (target.cpu_seconds() - before) / (len(players) * len(CYCLE)) * 1e6
