"""House bots: seating them, and playing their moves at a human pace."""

import asyncio
import logging
import random
import time
from contextlib import suppress
from operator import attrgetter

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext

from games import clock
from games.engine.moves import STOP
from games.errors import GameOver, Refusal, SeqConflict, Unavailable
from games.infra import leases, offload
from games.infra.threads import in_background, in_thread
from games.models import BotSeat, Game, Race, User
from games.races import lobby, play, seating
from games.races.locking import lock_race
from games.races.seats import moves_played

from .accounts import bots_of, create_bot
from .levels import mean_pause

logger = logging.getLogger(__name__)


_LEASE_MS = round(settings.WAITS.bot_lease * 1000)
_MAX_GAMES_PER_WORKER = 500
_LEASE_BATCH = 20  # Leases per transaction. On SQLite, moves wait for that transaction.


def seat_bot(race_id: str, host: User, level: int) -> Race:
    with lock_race(race_id) as race:
        lobby.require_host(race, host, gettext("Only the host can seat a bot."))
        seating.take_seat(race, _get_or_create_bot(race, level))
    return race


def _get_or_create_bot(race: Race, level: int) -> User:
    """Return a bot of this level that has no seat in this race, creating one if necessary."""
    if bot := bots_of(level).exclude(games__race=race).first():
        return bot
    return create_bot(level, twins=race.games.filter(user__house_level=level).count())


async def play_forever() -> None:
    """Poll for bot games that no worker is playing, and play each in its own asyncio task."""
    games: dict[int, asyncio.Task[None]] = {}
    try:
        while True:
            games = {key: task for key, task in games.items() if not task.done()}
            with suppress(Unavailable):
                while seats := await in_thread(_lease_seats, set(games)):
                    games |= {seat.pk: asyncio.create_task(_play(seat)) for seat in seats}
            await asyncio.sleep(settings.WAITS.job_poll)
    finally:
        for task in games.values():
            task.cancel()


def _lease_seats(own: set[int]) -> list[BotSeat]:
    """Claim for this worker, and return, a batch of bot seats that no worker is playing.

    `own` holds the ids of the seats that this worker is already playing, which are skipped.
    """
    unleased = BotSeat.objects.filter(leased_until__lt=clock.now_ms())
    unleased = unleased.exclude(game__status=Game.Status.WAITING)
    if not unleased.exists():  # This is the usual case, and the joins below are costly to compile.
        return []
    seats = unleased.select_related("game__race__deal", "game__user")[:_LEASE_BATCH]
    free = [seat for seat in seats if seat.pk not in own]
    # Lock the rows in a fixed order, or workers could deadlock.
    free = sorted(free[: _MAX_GAMES_PER_WORKER - len(own)], key=attrgetter("pk"))
    if not free:
        return []
    with transaction.atomic():  # One commit covers the whole batch.
        return [seat for seat in free if leases.take(seat, _LEASE_MS)]


async def _play(seat: BotSeat) -> None:
    try:
        async with asyncio.TaskGroup() as tasks:
            heartbeat = tasks.create_task(_renew_lease_forever(seat))
            with suppress(GameOver):
                await _make_moves(seat.game)
            heartbeat.cancel()
        await in_thread(_delete_seat, seat)
    except* (Unavailable, SeqConflict):
        pass  # The lease will expire, and a worker will resume the game from its move log.
    except* Exception:
        logger.exception("A bot failed in race %s, and stops", seat.game.race_id)
        with suppress(Refusal):
            await _stop(seat.game)


async def _stop(game: Game) -> None:
    seq = (await play.advance_and_read_game(game.race_id, game.user_id))["seq"]
    await play.submit(game.race_id, game.user_id, seq + 1, STOP)


async def _renew_lease_forever(seat: BotSeat) -> None:
    while True:
        await asyncio.sleep(_LEASE_MS / 3000)
        if not await in_thread(leases.take, seat, _LEASE_MS):
            raise Unavailable


async def _make_moves(game: Game) -> None:
    thinking_since = time.monotonic()  # Planning time counts towards the first pause.
    first, moves = await in_background(_plan_moves, game)
    for seq, move in enumerate(moves, start=first):
        await asyncio.sleep(thinking_since + pause_before(game, seq, move) - time.monotonic())
        await play.submit(game.race_id, game.user_id, seq, move)
        thinking_since = time.monotonic()


def pause_before(game: Game, seq: int, move: str) -> float:
    """Return a random, human-like number of seconds for a bot to wait before this move."""
    return mean_pause(game.user.house_level or 1, seq, move) * random.uniform(0.5, 1.5)


def moves_after(game: Game, played: list[str]) -> list[str]:
    """Ask the solver for the rest of a bot's moves, given those already played."""
    race, level = game.race, game.user.house_level or 1
    moves = offload.ask_solver("bot_moves", race.deal.opening, race.undo, level, game.pk, played)
    return list(moves)


def _plan_moves(game: Game) -> tuple[int, list[str]]:
    """Return (the number of the bot's next move, all the moves that the bot has yet to make)."""
    if game.status != Game.Status.PLAYING:
        raise GameOver
    played = moves_played(game)
    return len(played) + 1, moves_after(game, played)


def _delete_seat(seat: BotSeat) -> None:
    seat.delete()
