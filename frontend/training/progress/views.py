from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from frontend.views.base import live_page, signed_in_user, throttle_costly_page
from games.engine.habits import Habit
from games.engine.views import Json
from games.errors import Unauthenticated
from games.infra.limits import lanes
from games.infra.limits.lanes import in_lane
from games.models import User
from games.races.seats import get_game
from games.races.selectors import get_race
from games.training.progress.habits import MIN_GAMES_FOR_A_HABIT
from games.training.progress.ladder import ladder_view
from games.training.progress.models import Standing
from games.training.progress.selectors import progress_view, studied_games
from games.training.progress.studies import catch_up_and_study

from .charts import weekly_charts
from .habits import ADVICE
from .milestones import milestones
from .next_steps import next_steps


@live_page
@in_lane(lanes.TABLES)
def progress(request: HttpRequest) -> HttpResponse:
    throttle_costly_page(request)
    user = signed_in_user(request)
    shown: Json = {"ladder": ladder_view(Standing()), "weeks": [], "habits": [], "games_studied": 0}
    if user:
        shown = progress_view(user, catch_up_and_study(user))
    habits = [each | {"advice": ADVICE[each["habit"]]} for each in shown["habits"]]
    blames_the_base = user and habits and habits[0]["habit"] == Habit.BASE
    context = {
        "progress": shown,
        "charts": weekly_charts(shown["weeks"]),
        "habits": habits,
        "min_games": MIN_GAMES_FOR_A_HABIT,
        "worst_base": _race_with_worst_base(user) if user and blames_the_base else None,
        "has_pool": settings.POOL_SIZE > 0,
    }
    return render(request, "frontend/training/progress.html", context)


def _race_with_worst_base(user: User) -> str:
    games = studied_games(user).values_list("points", "game__race")
    return str(max(games, key=lambda each: each[0].get(Habit.BASE, 0))[1])


@live_page
@in_lane(lanes.TABLES)
def after_race(request: HttpRequest, race_id: str) -> HttpResponse:
    """Render the part of a result that says what the game meant, and what to play next."""
    throttle_costly_page(request)
    if not (user := signed_in_user(request)):
        raise Unauthenticated
    game = get_game(get_race(race_id), user.id)
    steps = next_steps(user)  # This also reads the game into the player's progress.
    context = {"steps": steps, "milestones": milestones(game), "game": game}
    return render(request, "frontend/training/after_race.html", context)
