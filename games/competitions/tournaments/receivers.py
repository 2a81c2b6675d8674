"""The tournaments' receivers for races, outages, and changes to accounts and clubs."""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver

from games import clock
from games.accounts.events import erasing_user, exporting_user, user_deactivated, user_renamed
from games.accounts.titles import TitledModel, titled_models
from games.competitions.clubs.events import club_closing, member_leaving, member_returning
from games.competitions.clubs.models import Club
from games.engine.views import Json
from games.infra.maintenance import Ages, cleaning_up
from games.models import Race, User
from games.races.events import ending_outage, race_cancelled, race_finished
from games.races.kinds import policy_of
from games.races.outages import Outage

from . import notices
from .entries import withdraw
from .locking import lock_tournament, post_bulletin
from .models import Entry, Tournament
from .policy import TournamentPolicy
from .running import call_off, wake_tournament_loop
from .selectors import live_tournaments

Status = Tournament.Status
_TOO_LATE = timedelta(hours=1)  # After this, nobody is still waiting for a start that was missed.


def _ids(tournaments: QuerySet[Tournament]) -> list[str]:
    """Return their ids in the order in which to lock them."""
    return sorted(tournaments.values_list("pk", flat=True))


@receiver([race_finished, race_cancelled])
def advance_after_race(race: Race, **kwargs: Any) -> None:
    if isinstance(policy_of(race), TournamentPolicy):
        wake_tournament_loop()


@receiver(ending_outage)
def make_up_for_outage(outage: Outage, **kwargs: Any) -> None:
    """Postpone the starts that an outage may have kept players from, and give arenas their time."""
    affected_until = clock.to_datetime(outage.affects_until_ms)
    length = timedelta(milliseconds=outage.length_ms)
    live = live_tournaments()
    due = live.filter(status=Status.WAITING, scheduled_at__lt=affected_until)
    for tournament_id in _ids(due | live.filter(ends_at__isnull=False, is_closing=False)):
        with lock_tournament(tournament_id) as tournament:
            if tournament.ends_at and length < _TOO_LATE:
                tournament.ends_at, tournament.has_news = tournament.ends_at + length, True
            elif tournament.status == Status.WAITING:
                _postpone(tournament, outage)


def _postpone(tournament: Tournament, outage: Outage) -> None:
    assert tournament.scheduled_at is not None
    if clock.to_datetime(outage.ended_ms) - tournament.scheduled_at < _TOO_LATE:
        tournament.scheduled_at = clock.to_datetime(outage.postponed_to_ms)
        notices.notify_everyone(notices.RESCHEDULED, tournament)
    elif tournament.host_id:
        tournament.scheduled_at = None
        notices.notify_everyone(notices.UNSCHEDULED, tournament)
    else:
        call_off(tournament)


@receiver(user_deactivated)
def drop_banned_user(user: User, **kwargs: Any) -> None:
    """Call off what a banned or deleted user was to host. Their matches are lost when next due."""
    hosted = user.hosted_tournaments.filter(status=Status.WAITING, club=None)
    for tournament_id in _ids(hosted):
        with lock_tournament(tournament_id) as tournament:
            if tournament.status == Status.WAITING:
                call_off(tournament)
    republish(user)


@receiver(user_renamed)
def republish(user: User, **kwargs: Any) -> None:
    for tournament_id in _ids(live_tournaments().filter(entries__user=user)):
        with lock_tournament(tournament_id) as tournament:
            tournament.has_news = True


@receiver(member_leaving)
def withdraw_member(club: Club, user_id: str, is_removal: bool, **kwargs: Any) -> None:
    # Each is locked even if they are not in it, since they may be joining it at this moment.
    for tournament_id in _ids(live_tournaments().filter(club=club)):
        with lock_tournament(tournament_id) as tournament:
            withdraw(tournament, user_id, is_removal=is_removal)


@receiver(member_returning)
def readmit_member(club: Club, user_id: str, **kwargs: Any) -> None:
    for tournament_id in _ids(live_tournaments().filter(club=club, entries__user=user_id)):
        with lock_tournament(tournament_id) as tournament:
            entry = tournament.entries.filter(user=user_id, status=Entry.Status.REMOVED)
            if tournament.status == Status.WAITING:
                entry.delete()
            elif tournament.is_arena:
                entry.update(status=Entry.Status.PAUSED)
            tournament.has_news = True


@receiver(club_closing)
def call_off_clubs_tournaments(club: Club, **kwargs: Any) -> None:
    for tournament_id in _ids(live_tournaments().filter(club=club)):
        with lock_tournament(tournament_id) as tournament:
            call_off(tournament)


@receiver(erasing_user)
def erase_names_of_hosted_tournaments(user: User, **kwargs: Any) -> None:
    user.hosted_tournaments.filter(club=None).update(name="")
    user.hosted_tournaments.filter(club__owner=user).update(name="")


@receiver(exporting_user)
def export_tournaments(user: User, origin: str, **kwargs: Any) -> Json:
    entries = user.tournament_entries.values("tournament", "status", "seed", "points")
    hosted = user.hosted_tournaments.order_by("created_at").values("id", "name")
    return {"hosted_tournaments": list(hosted), "tournament_entries": list(entries)}


@receiver(cleaning_up)
def list_unused(ages: Ages, **kwargs: Any) -> dict[str, QuerySet[Any]]:
    ended = Tournament.objects.filter(created_at__gt=ages.since, finished_at__lt=ages.week_ago)
    return {"tournaments": ended.filter(matches=None)}


titled_models.append(TitledModel(Tournament, "host", announce=post_bulletin))
