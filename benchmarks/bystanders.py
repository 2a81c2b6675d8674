"""Players who keep moving, in a process of their own, where a rush's clients cannot delay them."""

import asyncio
import json
import sys

import uvloop

from config.tuning import tune_process

from .loads import paced
from .sockets import Socket


async def play(port: int) -> None:
    """Reads the races, and then plays for as many seconds as each further line says."""
    races = json.loads(await asyncio.to_thread(input))
    players = [await Socket.open(port, race, token) for race, tokens in races for token in tokens]
    print(flush=True)
    while seconds := await asyncio.to_thread(sys.stdin.readline):
        print(json.dumps((await paced(players, int(seconds))).answers), flush=True)


if __name__ == "__main__":
    tune_process()
    uvloop.run(play(int(sys.argv[1])))
