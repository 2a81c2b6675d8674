from typing import Any

from django.dispatch import receiver

from games import clock
from games.accounts.events import erasing_user, exporting_user
from games.engine.views import Json
from games.models import User

from .models import PuzzleRating
from .selectors import skill_of
from .services import lock_ratings


@receiver(exporting_user)
def export_puzzles(user: User, **kwargs: Any) -> Json:
    tries = user.puzzle_tries.order_by("pk").values_list("puzzle", "is_solved")
    own = user.own_puzzles.order_by("created_at").values_list("pk", "source__race", "due_at")
    return {
        "puzzles": {
            "rating": skill_of(user).shown if tries else None,
            "first_tries": [{"puzzle": key, "solved": is_solved} for key, is_solved in tries],
            "own_mistakes": [
                {"puzzle": key, "race": race, "due_at": due_at and clock.timestamp(due_at)}
                for key, race, due_at in own
            ],
        }
    }


@receiver(erasing_user)
def erase_puzzles(user: User, **kwargs: Any) -> None:
    user.own_puzzles.all().delete()
    with lock_ratings():  # This waits for a try that is being stored.
        user.puzzle_tries.all().delete()
        PuzzleRating.objects.filter(user=user).delete()
