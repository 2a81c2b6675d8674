"""Spectators, in a process of their own so that their reading is not in the players' times."""

import asyncio
import os
import sys

import uvloop

from config.tuning import tune_process

from .sockets import Socket


async def watch(port: int, race_id: str, count: int) -> None:
    crowd = [await Socket.open(port, race_id) for _ in range(count)]
    print("seated", flush=True)
    await asyncio.to_thread(sys.stdin.read)
    print(min(spectator.progress_count for spectator in crowd))


if __name__ == "__main__":
    os.nice(10)  # real spectators bring their own processors
    tune_process()
    uvloop.run(watch(int(sys.argv[1]), sys.argv[2], int(sys.argv[3])))
