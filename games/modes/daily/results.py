"""Adding results to the daily table. A guest's results are added when they register."""

from django.db.models import F, QuerySet

from games.accounts.events import registration_lock
from games.models import Game

from .models import DailyResult


def list_results(games: QuerySet[Game]) -> None:
    """Add finished daily-deal games to the daily leaderboard, except guests' and withheld ones."""
    tries = games.filter(
        race__daily_attempt__isnull=False, place__isnull=False, user__handle__isnull=False
    )
    rows = tries.filter(held="").values(
        "user_id", "best", "best_ms", game_id=F("pk"), day=F("race__daily_attempt__day")
    )
    DailyResult.objects.bulk_create([DailyResult(**row) for row in rows], ignore_conflicts=True)


def list_results_of(user_id: str, games: QuerySet[Game]) -> None:
    """Add one user's games to the daily leaderboard, while blocking that user's registration."""
    # Without the lock, a simultaneous finish and registration could both skip the result.
    with registration_lock(user_id):
        list_results(games)
