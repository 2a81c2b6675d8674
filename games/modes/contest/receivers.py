"""Signal receivers that update contests after games, account changes, outages and cleanups."""

from typing import Any

from django.db.models import F, QuerySet
from django.dispatch import receiver

from games import clock
from games.accounts.events import (
    erasing_user,
    exporting_user,
    replacing_name,
    user_blocked,
    user_deactivated,
    user_renamed,
)
from games.accounts.titles import TitledModel, titled_models
from games.engine.views import Json
from games.infra.maintenance import Ages, cleaning_up
from games.models import Game, Race, User
from games.notices.services import notify
from games.races.events import ending_outage, holds_changed, race_cancelled, race_finished
from games.races.finish import cancel
from games.races.locking import lock_race
from games.races.outages import Outage

from . import notices
from .models import Contest, ContestReplay, Entry
from .news import post_bulletin
from .policy import ContestPolicy
from .services import advance_contest, postpone_closing


@receiver([race_finished, race_cancelled])
def advance_after_game(race: Race, **kwargs: Any) -> None:
    if race.kind == ContestPolicy.kind:
        advance_contest(race.contest_entry.contest_id)


@receiver(ending_outage)
def keep_contests_open(outage: Outage, **kwargs: Any) -> None:
    """Postpone contests that were due to close during the outage or just after it."""
    closing = Contest.objects.filter(
        status=Contest.Status.OPEN,
        closes_at__gt=clock.to_datetime(outage.ended_ms - outage.length_ms),
        closes_at__lt=clock.to_datetime(outage.affects_until_ms),
    )
    for contest_id in sorted(closing.values_list("pk", flat=True)):
        postpone_closing(contest_id, outage.postponed_to_ms)


@receiver(user_deactivated)
def free_unplayed_seats(user: User, **kwargs: Any) -> None:
    _cancel_unplayed(user.hosted_races.filter(contest_entry__isnull=False))


@receiver(user_blocked)
def free_blocked_users_seats(user: User, by: User, **kwargs: Any) -> None:
    _cancel_unplayed(user.hosted_races.filter(contest_entry__contest__host=by))


@receiver(user_renamed)
def republish_after_rename(user: User, **kwargs: Any) -> None:
    for contest in Contest.objects.filter(entries__user=user, status=Contest.Status.OPEN):
        post_bulletin(contest)


@receiver(replacing_name)
def discard_replays(user: User, **kwargs: Any) -> None:
    """Delete the stored replays of the user's contests, as they contain a name being removed.

    Each replay is rebuilt when it is next requested.
    """
    entered = Contest.objects.filter(pk__in=user.contest_entries.values("contest"))
    list(entered.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    ContestReplay.objects.filter(contest__in=entered).delete()


@receiver(erasing_user)
def erase_names_of_hosted_contests(user: User, **kwargs: Any) -> None:
    user.hosted_contests.update(name="")


def _cancel_unplayed(entries: QuerySet[Race]) -> None:
    for entry in entries.filter(status=Race.Status.WAITING):
        with lock_race(entry.id) as race:
            if race.status == Race.Status.WAITING:
                cancel(race)
                notify(notices.SEAT_FREED, [race.host_id], race.contest_entry.contest_id)


@receiver(holds_changed)
def refresh_rivals_records(games: QuerySet[Game], **kwargs: Any) -> None:
    """Invalidate the cached profile statistics of everyone in the same contests as these games."""
    contests = Entry.objects.filter(race__in=games.values("race")).values("contest")
    rivals = Entry.objects.filter(contest__in=contests).values("user")
    User.objects.filter(pk__in=rivals).update(record_version=F("record_version") + 1)


@receiver(cleaning_up)
def list_unused(ages: Ages, **kwargs: Any) -> dict[str, QuerySet[Any]]:
    finished = Contest.objects.filter(created_at__gt=ages.since, finished_at__lt=ages.week_ago)
    return {"contests": finished.filter(entries=None)}


@receiver(exporting_user)
def export_hosted_contests(user: User, origin: str, **kwargs: Any) -> Json:
    return {
        "hosted_contests": list(user.hosted_contests.order_by("created_at").values("id", "name"))
    }


titled_models.append(TitledModel(Contest, "host", announce=post_bulletin))
