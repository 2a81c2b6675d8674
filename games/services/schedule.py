"""What time does to a race: it starts it, finishes it, or cancels it.

A deadline is the race's `due` column. Any worker may act on it, and so may any request that
finds it overdue; the race's lock makes that happen once.
"""

import asyncio

from games import clock
from games.db import in_thread
from games.errors import Unavailable
from games.models import Game, Race
from games.selectors.races import current_games, due_race_ids, get_race

from . import practice
from .changes import changing
from .deals import reveal_if_over
from .duties import advance_each
from .finish import cancel, finish

# Deadlines are set a second or more ahead, so this finds each in time to sleep until it.
POLL_MS = 500


def current_race(race_id: str) -> Race:
    """The race, with whatever was due done."""
    race = get_race(race_id)
    if race.is_due(clock.now_ms()):
        with changing(race_id) as race:
            act_if_due(race)
    if race.day:
        reveal_if_over(race.deal)
    return race


def begin_countdown(race: Race) -> None:
    race.due = clock.now_ms() + race.countdown_s * 1000
    race.starts_at = clock.to_datetime(race.due)
    race.status = Race.Status.COUNTDOWN
    race.version += 1
    act_if_due(race)


def review(race: Race, *, may_close_games: bool = True) -> None:
    """Finish a running race if it is over, or else note when it next could be.

    A transaction that has stored a move must not close other games: taking their numbers out of
    order could deadlock with the move log. It leaves the race due instead.
    """
    games = current_games([race.id])
    ended = [game.status != Game.Status.PLAYING for game in games]
    last_move_ms = max(game.ms for game in games)
    if all(ended):
        finish(race, last_move_ms)
        return
    ends_ms = race.deadline_ms
    if any(ended):
        ends_ms = min(ends_ms, last_move_ms + race.idle_s * 1000)
    race.due = race.starts_ms + ends_ms
    if may_close_games and race.is_due(clock.now_ms()):
        finish(race, ends_ms)


async def keep_time() -> None:
    """Act on deadlines as they come, whether or not anyone is connected."""
    while True:
        try:
            wait_ms = await in_thread(act_on_due_races)
        except Unavailable:
            wait_ms = POLL_MS
        await asyncio.sleep(wait_ms / 1000)


def act_on_due_races() -> int:
    """Returns the time to wait before the next call, in ms."""
    race_ids, next_due = due_race_ids(clock.now_ms())
    if advance_each(current_race, race_ids):
        return 0
    return POLL_MS if next_due is None else min(max(next_due - clock.now_ms(), 1), POLL_MS)


def act_if_due(race: Race) -> None:
    while race.is_due(clock.now_ms()):
        if race.status == Race.Status.WAITING:
            cancel(race)
        elif race.status == Race.Status.COUNTDOWN:
            _run(race)
        else:
            review(race)


def _run(race: Race) -> None:
    score = race.deal.opening.score
    race.games.update(status=Game.Status.PLAYING, score=score, best=score)
    if race.practice:
        practice.copy_moves(race)
    race.status = Race.Status.RUNNING
    race.due = race.starts_ms + race.deadline_ms
    race.version += 1
