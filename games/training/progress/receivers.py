from typing import Any

from django.dispatch import receiver

from games.accounts.events import erasing_user, exporting_user
from games.engine.views import Json
from games.models import User

from .models import PlayedGame, Standing
from .selectors import progress_view
from .services import catch_up, lock_progress


@receiver(exporting_user)
def export_progress(user: User, **kwargs: Any) -> Json:
    studied = user.played_games.filter(study=PlayedGame.Study.DONE).order_by("pk")
    return {
        "progress": progress_view(user, catch_up(user), max_weeks=None),
        "studies": [
            {"race": race, "difficulty": difficulty, "points": points}
            for race, difficulty, points in studied.values_list(
                "game__race", "difficulty", "points"
            )
        ],
    }


@receiver(erasing_user)
def erase_progress(user: User, **kwargs: Any) -> None:
    with lock_progress(user.id):  # This waits for a study that is being stored.
        user.played_games.all().delete()
        user.weeks.all().delete()
        Standing.objects.filter(user=user).delete()
