"""Changing a tournament under its lock, which is taken before any of its races'."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction

from games import clock
from games.competitions.clubs.news import post_club_bulletin
from games.infra import bulletins
from games.infra.lookup import by_id

from .models import Tournament
from .selectors import NO_SUCH_TOURNAMENT

KEEP_UNSTARTED = timedelta(days=30)
_SMALL = 32  # With more entrants, news is gathered, since each of them may be watching.
_NEWS_GAP_PER_ENTRANT = timedelta(milliseconds=10)


@contextmanager
def lock_tournament(tournament_id: str) -> Iterator[Tournament]:
    """Lock and yield the tournament, then save it. Set `has_news` to have its watchers told."""
    with transaction.atomic():
        rows = Tournament.objects.select_for_update(no_key=True)
        tournament = by_id(rows, tournament_id, NO_SUCH_TOURNAMENT)
        before = (tournament.status, tournament.scheduled_at, tournament.name)
        yield tournament
        is_urgent = before != (tournament.status, tournament.scheduled_at, tournament.name)
        if is_urgent and tournament.club_id:
            post_club_bulletin(tournament.club_id)
        news_at = (
            _tell_watchers(tournament, is_urgent) if is_urgent or tournament.has_news else None
        )
        tournament.due = min(filter(None, [news_at, next_deadline(tournament)]), default=None)
        tournament.save(force_update=True)


def post_bulletin(tournament: Tournament) -> None:
    bulletins.post("tournament", tournament.id, [f"tournament:{tournament.id}"])


def next_deadline(tournament: Tournament) -> datetime | None:
    """Return when it starts, is given up for lack of a start, or stops pairing."""
    if tournament.status == Tournament.Status.WAITING:
        return tournament.scheduled_at or _unstarted_since(tournament) + KEEP_UNSTARTED
    is_pairing = tournament.status == Tournament.Status.RUNNING and tournament.ends_at
    return tournament.ends_at if is_pairing and not tournament.is_closing else None


def _unstarted_since(tournament: Tournament) -> datetime:
    return tournament.announced_at or tournament.created_at


def _tell_watchers(tournament: Tournament, is_urgent: bool) -> datetime | None:
    """Post the news now, or else return when to post it."""
    count = tournament.entries.count()
    if not is_urgent and count > _SMALL and tournament.announced_at:
        allowed_at = tournament.announced_at + count * _NEWS_GAP_PER_ENTRANT
        if allowed_at > clock.now():
            return allowed_at
    tournament.has_news, tournament.announced_at = False, clock.now()
    post_bulletin(tournament)
    return None
