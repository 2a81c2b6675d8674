"""Putting results on the daily table. A guest's go on it when they register."""

from typing import Any

from django.db.models import F, QuerySet
from django.dispatch import receiver

from games.accounts.events import registering_user, registration_lock
from games.models import DailyResult, Game, User


def list_results(games: QuerySet[Game]) -> None:
    """List those of the games that are accounts' finished tries at a daily deal."""
    tries = games.filter(race__day__isnull=False, place__isnull=False, user__handle__isnull=False)
    rows = tries.filter(held="").values(
        "user_id", "best", "best_ms", game_id=F("pk"), day=F("race__day")
    )
    DailyResult.objects.bulk_create([DailyResult(**row) for row in rows], ignore_conflicts=True)


def relist(games: QuerySet[Game]) -> None:
    """After some of them have been held or released."""
    DailyResult.objects.filter(game__in=games.exclude(held="")).delete()
    list_results(games)


def list_results_of(user_id: str, games: QuerySet[Game]) -> None:
    # Or a finish and a registration at one moment would each leave it to the other.
    with registration_lock(user_id):
        list_results(games)


@receiver(registering_user)
def list_a_guests_results(user: User, **kwargs: Any) -> None:
    list_results(user.games.all())
