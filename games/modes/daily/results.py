"""Putting results on the daily table. A guest's go on it when they register."""

from django.db.models import F, QuerySet

from games.accounts.events import registration_lock
from games.models import Game

from .models import DailyResult


def list_results(games: QuerySet[Game]) -> None:
    """List those of the games that are accounts' finished tries at a daily deal."""
    tries = games.filter(
        race__daily_attempt__isnull=False, place__isnull=False, user__handle__isnull=False
    )
    rows = tries.filter(held="").values(
        "user_id", "best", "best_ms", game_id=F("pk"), day=F("race__daily_attempt__day")
    )
    DailyResult.objects.bulk_create([DailyResult(**row) for row in rows], ignore_conflicts=True)


def list_results_of(user_id: str, games: QuerySet[Game]) -> None:
    # Or a finish and a registration at one moment would each leave it to the other.
    with registration_lock(user_id):
        list_results(games)
