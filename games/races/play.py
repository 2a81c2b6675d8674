"""Judging, storing and publishing a move, for both REST and sockets.

    receive -> judge against the cached seat -> append -> commit -> reply and broadcast

The cached seat may be stale. It is safe to accept a move with it, because the log's unique key
catches conflicts. Before a move is refused, the seat is reloaded from the database.
"""

import time
from collections.abc import Awaitable, Callable

from django.utils.translation import gettext

from games import clock
from games.engine import errors as engine_errors
from games.engine.game import GameState, Status
from games.engine.moves import Move, parse_move
from games.engine.views import Json, game_view
from games.errors import (
    BadMove,
    GameOver,
    IllegalMove,
    NotStarted,
    Refusal,
    SeqConflict,
    Unavailable,
)
from games.infra import metrics
from games.infra.threads import in_move_thread, in_thread
from games.models import Game
from games.words.reasons import explain

from . import broadcast, heartbeat, movelog, schedule
from .holds import hold_if_impossible
from .locking import advance_race, lock_race
from .seatcache import SeatCache
from .seats import Seat, get_game, is_stored, load_seat
from .selectors import player_view, race_view

seats = SeatCache()
log = movelog.MoveLog()

# One retry resolves a conflict with another move or a deadline. More are rarely needed.
_ATTEMPTS = 5


async def advance_and_read_game(race_id: str, user_id: str) -> Json:
    """Start or finish the race if a deadline has passed, and return the player's game as JSON."""
    return game_view((await _advance_and_load_seat(race_id, user_id, in_thread)).state)


async def submit(
    race_id: str,
    user_id: str,
    seq: int,
    text: str,
    origin: str | None = None,
    received: int | None = None,
) -> Json:
    """Check and store a move, and return the player's game as JSON once the move is on disk.

    `origin` names the socket that sent the move. `received` is when the move arrived, on the race
    clock, and defaults to now.
    """
    began = time.perf_counter()
    try:
        move = _parse(text)
        received = received or clock.running_race_ms() or await _restart_clock()
        seat, game = seats.get((race_id, user_id)), None
        if seat and (state := judge_from_cache(seat, seq, move, received)):
            game = await _store(seat, move, state, received, origin)
        game = game or await _reload_and_submit(race_id, user_id, seq, move, origin, received)
    except Refusal as refusal:
        metrics.MOVES_REFUSED.labels(refusal.code).inc()
        raise
    metrics.MOVE_SECONDS.observe(time.perf_counter() - began)
    return game


async def beat() -> None:
    """Advance the shared race clock, using the thread and connection that store moves.

    So the clock stops exactly when moves cannot be stored.
    """
    lag_ms = clock.lag_ms()
    await log.run(heartbeat.beat)
    if clock.lag_ms() != lag_ms:
        seats.clear()  # an outage may have paused races whose seats are cached


async def _restart_clock() -> int:
    """Try to restart the race clock after an outage. Return its time, or raise `Unavailable`."""
    await beat()
    if (race_ms := clock.running_race_ms()) is None:
        raise Unavailable
    return race_ms


async def _reload_and_submit(
    race_id: str, user_id: str, seq: int, move: Move, origin: str | None, received: int
) -> Json:
    """Reload the player's game, check and store the move, and return the game as JSON.

    Resending a move that is already stored succeeds, and stores nothing.
    """
    for _ in range(_ATTEMPTS):
        seat = await _advance_and_load_seat(race_id, user_id, in_move_thread, moved_at=received)
        if seq <= seat.state.seq and await in_move_thread(is_stored, seat, seq, move):
            repeated, player = game_view(seat.state), _player_of(seat)
            broadcast.publish_move(race_id, player, repeated, origin, is_repeat=True)
            return repeated
        if game := await _store(seat, move, _judge(seat, seq, move, received), received, origin):
            return game
    raise Unavailable


def _parse(text: str) -> Move:
    try:
        return parse_move(text)
    except engine_errors.BadMove as error:
        raise BadMove(explain(error.reason)) from None


def judge_from_cache(seat: Seat, seq: int, move: Move, received: int) -> GameState | None:
    """Return the game state after a move, or None if the cached `seat` does not allow the move.

    The cache may be stale, so None does not prove that the move is illegal.
    """
    try:
        return _judge(seat, seq, move, received)
    except Refusal:
        return None


def _judge(seat: Seat, seq: int, move: Move, received: int) -> GameState:
    state = seat.state
    if state.is_over and seq > state.seq:
        raise GameOver(gettext("Time is up.") if state.status is Status.TIMED_OUT else None)
    if seq != state.seq + 1:
        raise SeqConflict(state.seq)
    if seq == 1 and received < seat.starts_ms:
        raise NotStarted
    try:
        return state.play(move, received - seat.starts_ms)
    except engine_errors.IllegalMove as error:
        raise IllegalMove(explain(error.reason)) from None


async def _advance_and_load_seat(
    race_id: str,
    user_id: str,
    run: Callable[[Callable[[], tuple[Seat, bool]]], Awaitable[tuple[Seat, bool]]],
    moved_at: int | None = None,
) -> Seat:
    """Start or finish the race if a deadline has passed, and return the player's reloaded state.

    If `moved_at`, the time of a move, is given, also resume the race if it is paused.
    """
    known = seats.get((race_id, user_id))

    def load() -> tuple[Seat, bool]:
        race = advance_race(race_id)
        if moved_at and race.paused_at_ms is not None:
            with lock_race(race_id) as race:
                get_game(race, user_id)  # raises unless the user is this race's player
                if race.paused_at_ms is not None:
                    schedule.unpause(race, moved_at)
        return load_seat(race, user_id, known), race.paused_at_ms is not None

    seat, is_paused = await run(load)
    if not is_paused:
        seats.put((race_id, user_id), seat)
    return seat


async def _store(
    seat: Seat, move: Move, state: GameState, received: int, origin: str | None
) -> Json | None:
    """Store and publish a move, and return the player's game as JSON.

    Return None if another move or a deadline came first.
    """
    seat = seat.after(move, state)
    entry = movelog.entry_for(move, seat, received)
    race = None
    if state.is_over:
        race = await in_move_thread(_store_last_move, entry, seat)
        if race is None:
            return None
    elif not await log.append(entry):
        return None

    game = announce_move(seat, origin)
    if race:
        broadcast.publish_race(race)
    return game


def announce_move(seat: Seat, origin: str | None) -> Json:
    """Cache a player's state after a stored move, publish the move, and return the game's JSON."""
    metrics.MOVES.inc()
    seats.put((seat.race_id, seat.user["id"]), seat)
    game = game_view(seat.state)
    broadcast.publish_move(seat.race_id, _player_of(seat), game, origin)
    return game


def _player_of(seat: Seat) -> Json:
    return player_view(seat.user, seat.ready, seat.state, seat.progress)


def _store_last_move(entry: movelog.Entry, seat: Seat) -> Json | None:
    """Store the move that ends a game, and update the race, in one transaction.

    Return the race as JSON, or None if another move or a deadline came first.
    """
    state = seat.state
    # The caller publishes the race, after the move that changed it.
    with lock_race(entry.race_id, as_of_ms=entry.received, publish=False) as race:
        game = get_game(race, seat.user["id"])
        if game.status != Game.Status.PLAYING or not movelog.insert([entry])[0]:
            return None
        game.status = state.status.value
        game.copy_tally(state)
        game.progress = seat.progress
        hold_if_impossible(race, game)
        game.save(force_update=True)
        if state.status is Status.WON:
            race.deadline_ms = min(race.deadline_ms, state.ms + race.grace_s * 1000)
        race.touch(reload_roster=False)
        schedule.finish_or_reschedule(race, may_close_games=False)
    if race.is_due():  # a win ends the race at once if it has no grace period
        race = advance_race(race.id, publish=False)
    return race_view(race)
