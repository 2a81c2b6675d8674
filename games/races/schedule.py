"""Starting, finishing and cancelling races at their deadlines. Callers hold the race's lock.

A race's next deadline is its `due` column. Any worker's timer or any request may apply an overdue
deadline, and the race's lock ensures that only one does.
"""

from collections.abc import Collection
from typing import Any

from games import clock
from games.deals.services import reveal
from games.engine.progress import progress_at
from games.errors import Unavailable
from games.models import Deal, Game, Race

from . import notices
from .finish import cancel, close_game, finish
from .kinds import policy_of
from .selectors import current_roster, idle_deadline_ms, live_races, seated_ids

LOBBY_LIFETIME_MS = 24 * 60 * 60 * 1000


def apply_deadlines(race: Race) -> None:
    while race.is_due():
        if race.status == Race.Status.WAITING and race.scheduled_at:
            _start_with_ready_players(race)
        elif race.status == Race.Status.WAITING:
            cancel(race)
        elif race.status == Race.Status.COUNTDOWN:
            open_games(race)
        elif race.paused_at_ms is not None:
            unpause(race, clock.race_ms())
        else:
            finish_or_reschedule(race)


def reveal_if_due(race: Race) -> None:
    """Reveal a secret deal that this race shares with others, if it is time. No lock is needed."""
    reveal_ms = policy_of(race).reveal_ms(race) if race.shares_deal and race.deal.sealed else None
    if reveal_ms is not None and reveal_ms <= clock.now_ms():
        reveal_unless_in_play(race.deal)


def reveal_unless_in_play(deal: Deal) -> None:
    """Reveal a deal that races share, unless one has yet to end, as can happen after an outage."""
    # Wait while the clock is stopped, because ending the outage may postpone the reveal.
    if deal.sealed and not clock.is_stopped() and not live_races().filter(deal=deal).exists():
        reveal(deal)


def begin_countdown(race: Race) -> None:
    if (race_ms := clock.running_race_ms()) is None:
        raise Unavailable
    _update_games(race, ready_until=None)
    race.rated = race.rated and len(race.roster) > 1
    race.due, race.clock_lag_ms = race_ms + race.countdown_s * 1000, clock.lag_ms()
    race.starts_at = clock.to_datetime(race.due + race.clock_lag_ms)
    race.status = Race.Status.COUNTDOWN
    apply_deadlines(race)


def unpause(race: Race, race_ms: int) -> None:
    """Resume the clock of a solo race that was paused after an outage."""
    assert race.starts_at is not None
    assert race.paused_at_ms is not None
    race.clock_lag_ms = clock.to_ms(race.starts_at) - (race_ms - race.paused_at_ms)
    race.paused_at_ms = None
    notices.retract_notices(race, "pause")
    race.due = race.starts_ms + race.deadline_ms


def leave_out(race: Race, user_ids: Collection[str]) -> None:
    """Remove these players from a race that starts without them, and notify them."""
    race.games.filter(user__in=user_ids).delete()
    race.note_roster_change(user_ids)
    notices.notify_users(notices.LEFT_OUT, race, user_ids)


def finish_or_reschedule(race: Race, *, may_close_games: bool = True) -> None:
    """Finish a running race if all games have ended or time is up, or else set its next deadline.

    A transaction that has stored a move must pass `may_close_games=False`, because timing out other
    games could then deadlock with the move log. The race is left overdue instead.
    """
    games = current_roster(race)
    if all(game.status != Game.Status.PLAYING for game in games):
        finish(race, max(game.ms for game in games))
        return
    ends_ms = min(race.deadline_ms, idle_deadline_ms(race, games) or race.deadline_ms)
    race.due = race.starts_ms + ends_ms
    if may_close_games and race.is_due():
        finish(race, ends_ms)


def close_games_of(race: Race, user_ids: Collection[str]) -> None:
    """Time out these players' games in a running race, so that nobody waits for them."""
    games = race.games.filter(user__in=user_ids, status=Game.Status.PLAYING)
    for game in games.order_by("id"):
        close_game(game)
        game.save(force_update=True)
        race.touch()
    finish_or_reschedule(race, may_close_games=False)


def _start_with_ready_players(race: Race) -> None:
    """Start a scheduled race with its ready players, or cancel it if no person is ready.

    Disconnected players still count as ready, so that a page reload or server restart costs nobody
    their seat. A postponed race with too few people loses its start time instead.
    """
    games = race.roster
    ready = [game for game in games if game.ready]
    people = sum(not game.user.house_level for game in ready)
    if race.postponed and people < min(2, race.seats):
        _unschedule(race)
        return
    if not people:
        cancel(race)
        return
    leave_out(race, [game.user_id for game in games if game not in ready])
    if len(ready) > 1:  # a lone player must not score points for absent players
        race.absent = len(games) - len(ready)
    begin_countdown(race)


def _unschedule(race: Race) -> None:
    """Clear a postponed race's start time and keep it waiting, as too few players came back."""
    race.scheduled_at = None
    race.due = clock.now_ms() + LOBBY_LIFETIME_MS
    notices.notify_of_new_time(notices.UNSCHEDULED, race)


def reschedule(race: Race, start_ms: int, *, postponed: bool = False) -> None:
    """Change a waiting race's scheduled start."""
    race.scheduled_at, race.due, race.postponed = clock.to_datetime(start_ms), start_ms, postponed


def open_games(race: Race) -> None:
    """End the countdown, and start the race and its games."""
    score, progress = race.deal.opening.score, progress_at(race.deal.opening)
    _update_games(race, status=Game.Status.PLAYING, score=score, best=score, **progress._asdict())
    race.status = Race.Status.RUNNING
    race.due = race.starts_ms + race.deadline_ms
    race.has_current_tallies = policy_of(race).starts_from_the_deal
    policy_of(race).on_start(race)
    # A player may have been deactivated or removed during the countdown.
    gone = {*(game.user_id for game in race.roster if not game.user.is_active), *race.removed}
    if gone and (user_ids := gone & {*seated_ids(race)}):
        close_games_of(race, user_ids)


def _update_games(race: Race, **values: Any) -> None:
    """Set these values on all of the race's games, both in the database and in its roster."""
    race.games.update(**values)
    for game in race.roster:
        vars(game).update(values)
