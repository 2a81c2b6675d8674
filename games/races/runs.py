"""Storing a run of one player's moves, such as a sweep, with one commit.

This is only an optimisation. A move that it does not store goes through `play.submit`, which
refuses it if necessary.
"""

import time
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from games.engine.moves import MOVES
from games.engine.views import Json
from games.errors import Unavailable
from games.infra import metrics
from games.infra.limits import moves
from games.infra.threads import in_move_thread

from . import movelog, play
from .seats import Seat

MIN_RUN_LENGTH = 4  # shorter runs are cheaper in the move log's shared batches


class Sent(NamedTuple):
    seq: int
    move: str
    received: int


async def submit_run(
    race_id: str, mover: moves.Mover, sent: Iterable[Sent], origin: str
) -> list[Json]:
    """Store several moves by one player in one commit, and return the game's JSON after each.

    Only the first few of `sent` may be stored, or none, and the rest are left to the caller. The
    caller has already counted the first move against the rate limit.
    """
    began, run = time.perf_counter(), _judge(play.seats.get((race_id, mover.user_id)), sent)
    if len(run) < MIN_RUN_LENGTH:
        return []
    followers = await moves.count_up_to(mover, len(run) - 1)
    run = run[: 1 + followers]
    if len(run) < MIN_RUN_LENGTH or not await _store([entry for entry, _ in run]):
        moves.give_back(mover, followers)
        return []
    for _ in run:
        metrics.MOVE_SECONDS.observe(time.perf_counter() - began)
    return [play.announce_move(seat, origin) for _, seat in run]


async def _store(entries: list[movelog.Entry]) -> bool:
    with suppress(Unavailable):
        return await in_move_thread(movelog.insert_all_or_none, entries)
    return False


def _judge(seat: Seat | None, sent: Iterable[Sent]) -> list[tuple[movelog.Entry, Seat]]:
    """Check moves in order, and return a (move log entry, resulting seat) pair for each.

    Stop before the first move that is refused or that would end the game.
    """
    run = []
    for seq, move, received in islice(sent, movelog.MAX_BATCH_SIZE):
        if seat is None or move not in MOVES:
            break
        state = play.judge_from_cache(seat, seq, move, received)
        if state is None or state.is_over:
            break
        seat = seat.after(move, state)
        run.append((movelog.entry_for(move, seat, received), seat))
    return run
