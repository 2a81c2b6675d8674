"""The JSON of a player's progress. Call `catch_up` first."""

from django.db.models import QuerySet

from games.engine.views import Json
from games.models import User
from games.models.deals import Difficulty
from games.profiles.records import record_of
from games.training.puzzles.selectors import skill_of

from .habits import GAMES_FOR_A_HABIT, rank_habits
from .ladder import ladder_view
from .models import PlayedGame, Standing, Week


def progress_view(user: User, standing: Standing, *, max_weeks: int | None = 26) -> Json:
    weeks = list(user.weeks.order_by("-start")[:max_weeks])
    points = list(studied_games(user).values_list("points", flat=True))
    puzzles = skill_of(user)
    waiting = PlayedGame.objects.filter(study=PlayedGame.Study.WANTED)
    return {
        "weeks": [_week_view(week) for week in reversed(weeks)],
        "bests": record_of(user, user).best_times,
        "ladder": ladder_view(standing),
        "puzzle_rating": puzzles.shown if puzzles.races else None,
        "habits": rank_habits(points),
        "games_studied": len(points),
        "games_to_study": waiting.filter(pk__in=latest_game_ids(user)).count(),
    }


def studied_games(user: User) -> QuerySet[PlayedGame]:
    """Return the games from which the user's habits are judged, the latest first."""
    done = user.played_games.filter(study=PlayedGame.Study.DONE)
    return done.filter(game__race__deal__variant="duchess").order_by("-pk")[:GAMES_FOR_A_HABIT]


def latest_game_ids(user: User) -> list[int]:
    return list(user.played_games.order_by("-pk").values_list("pk", flat=True)[:GAMES_FOR_A_HABIT])


def _week_view(week: Week) -> Json:
    return {
        "start": week.start.isoformat(),
        "games": week.games,
        "cleared": week.cleared,
        "median_ms": week.median_ms,
        "points_per_game": round(week.points / week.studied, 1) if week.studied else None,
        "by_difficulty": {
            band: dict(zip(("games", "cleared"), week.by_difficulty.get(band, (0, 0)), strict=True))
            for band in Difficulty.values
        },
    }
