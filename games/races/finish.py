"""Finishing and cancelling a race. Callers hold the race's lock."""

from collections.abc import Sequence

from django.db import IntegrityError, transaction
from django.db.models import Max, QuerySet

from games import clock
from games.accounts.selectors import user_views
from games.deals.services import reveal
from games.engine.standings import places
from games.infra.locks import take_named_lock
from games.models import Game, Move, Race
from games.ratings import services as ratings

from . import notices
from .holds import hold_if_impossible
from .kinds import policy_of

LONG_OUTAGE_MS = 60_000  # players may give up during an outage this long


def finish(race: Race, ended_ms: int) -> None:
    """Close the open games, assign places and ratings, and mark the race as finished."""
    # Games are closed in order of id, as the move log writes them, so the two cannot deadlock.
    games = race.roster
    for game in games:
        if game.status == Game.Status.PLAYING:
            close_game(game)
            if len(games) <= 2:  # in a larger race, only wins appear in any table
                hold_if_impossible(race, game)
    users = user_views(game.user for game in games)
    for game, place in zip(games, places(games), strict=True):
        game.place = place
        game.user_at_finish = users[game.user_id]
    if race.rated and _loser_left_during_outage(race, games):
        race.rated = False
        notices.notify_of_lost_rating(race)
    if race.rated:
        ratings.rate_race(race, games)
    for game in games:
        game.save(force_update=True)
    race.ended_ms = max(ended_ms, *(game.ms for game in games))
    race.paused_ms, race.paused_at_ms = race.uncounted_ms, None
    _end(race, Race.Status.FINISHED)
    policy_of(race).on_finish(race)
    if race.public and not race.deal.sealed:
        race.finish_stamp = _next_stamp()


def _loser_left_during_outage(race: Race, games: Sequence[Game]) -> bool:
    """Return whether a long outage may have cost a player the race.

    That is so if a loser made no move after the outage and timed out, and nobody had won before it.
    """
    if race.resumed_at is None or race.interrupted_ms < LONG_OUTAGE_MS:
        return False
    resumed_ms = race.resumed_at - race.starts_ms
    away = [game for game in games if game.ms < resumed_ms or not game.seq]
    was_decided = any(game.status == Game.Status.WON for game in away)
    return not was_decided and any(
        game.status == Game.Status.TIMED_OUT and game.place != 1 for game in away
    )


def stamp_revealed(races: QuerySet[Race]) -> None:
    """Add these finished public races to the replay stream, now that their deal is revealed.

    This sets `finish_stamp`, by which the stream is ordered, on those that have none.
    """
    unstamped = races.filter(public=True, status=Race.Status.FINISHED, finish_stamp=None)
    if unstamped.exists():
        unstamped.update(finish_stamp=_next_stamp())


def _next_stamp() -> int:
    """Return a timestamp for `finish_stamp` that is later than every one stored so far.

    A lock makes the values rise in commit order, so that a reader who pages by them misses no race.
    """
    take_named_lock("finishes")
    stamped = Race.objects.filter(finish_stamp__isnull=False)
    last: int = stamped.aggregate(last=Max("finish_stamp", default=0))["last"]
    return max(clock.now_ms(), last + 1)


def cancel(race: Race) -> None:
    race.games.update(ready_until=None)
    _end(race, Race.Status.CANCELLED)


def _end(race: Race, status: Race.Status) -> None:
    race.status = status
    race.due = None
    if not race.shares_deal:
        reveal(race.deal)


def close_game(game: Game) -> None:
    """Time a game out, by storing an end marker in the place of its next move.

    A concurrent move either is stored first, and counts, or fails because its number is taken.
    """
    while True:
        if latest := game.moves.order_by("seq").last():
            game.copy_tally(latest)
        try:
            with transaction.atomic():
                Move.objects.create(game=game, seq=game.seq + 1, move=Move.CLOSING)
        except IntegrityError:
            continue
        game.status = Game.Status.TIMED_OUT
        return
