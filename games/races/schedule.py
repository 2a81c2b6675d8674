"""What time does to a race: it starts it, finishes it, or cancels it.

A deadline is the race's `due` column. Any worker may act on it, and so may any request that
finds it overdue; the race's lock makes that happen once.
"""

import asyncio
from collections.abc import Collection

from django.db.models import Q

from games import clock
from games.deals.services import reveal_if_over
from games.errors import Unavailable
from games.infra.db import in_thread
from games.infra.loops import advance_each
from games.models import Game, Race
from games.modes import practice

from .finish import cancel, close_game, finish
from .locking import changing
from .selectors import current_games, due_race_ids, get_race, idle_deadline_ms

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
    race.games.update(ready_until=None)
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
    if all(game.status != Game.Status.PLAYING for game in games):
        finish(race, max(game.ms for game in games))
        return
    ends_ms = min(race.deadline_ms, idle_deadline_ms(race, games) or race.deadline_ms)
    race.due = race.starts_ms + ends_ms
    if may_close_games and race.is_due(clock.now_ms()):
        finish(race, ends_ms)


def close_games_of(race: Race, user_ids: Collection[str]) -> None:
    """End the games of players who are out of a running race, so that nobody waits for them."""
    games = race.games.filter(user__in=user_ids, status=Game.Status.PLAYING)
    for game in games.order_by("id"):
        close_game(game)
        game.save(force_update=True)
        race.version += 1
    review(race, may_close_games=False)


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
    gone = race.games.filter(Q(user__in=race.removed) | Q(user__is_active=False))
    if user_ids := list(gone.values_list("user", flat=True)):  # since the countdown began
        close_games_of(race, user_ids)
