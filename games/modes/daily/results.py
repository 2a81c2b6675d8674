"""Putting results on the daily table. A guest's go on it when they register."""

from typing import Any

from django.db.models import F, QuerySet
from django.dispatch import receiver

from games.accounts.events import registering_user
from games.models import DailyResult, Game, User


def list_results(games: QuerySet[Game]) -> None:
    """List those of the games that are accounts' finished tries at a daily deal."""
    tries = games.filter(race__day__isnull=False, place__isnull=False, user__handle__isnull=False)
    rows = tries.values("user_id", "best", "best_ms", game_id=F("pk"), day=F("race__day"))
    DailyResult.objects.bulk_create([DailyResult(**row) for row in rows], ignore_conflicts=True)


@receiver(registering_user)
def list_a_guests_results(user: User, **kwargs: Any) -> None:
    list_results(user.games.all())
