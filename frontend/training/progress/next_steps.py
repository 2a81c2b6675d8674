"""What a player could do next on their own, for the home page and for a result."""

from django.conf import settings

from games import clock
from games.bots.levels import LEVELS
from games.engine.views import Json
from games.models import Game, Race, User
from games.modes.daily.selectors import own_race, streak
from games.races.kinds import policy_of
from games.races.selectors import live_races
from games.training.progress.ladder import ladder_view
from games.training.progress.models import Standing
from games.training.progress.services import catch_up
from games.training.puzzles.selectors import due_mistakes


def next_steps(user: User | None) -> Json:
    ladder = ladder_view(catch_up(user) if user else Standing())
    steps = {
        "has_pool": settings.POOL_SIZE > 0,
        "level": ladder["next"] or max(LEVELS),
        "has_climbed_all": ladder["next"] is None,
    }
    if user is None:
        return steps
    daily = own_race(user, clock.today())
    playing = live_races().filter(games__user=user, games__status=Game.Status.PLAYING)
    # A game whose clock is running is the more urgent.
    left = max(playing.order_by("-starts_at")[:5], key=_is_timed, default=None)
    return steps | {
        "is_regular": user.games.exists() or user.puzzle_tries.exists(),
        "left": left,
        "left_is_timed": left and _is_timed(left),
        "has_played_daily": daily is not None and daily.has_started,
        "streak": streak(user),
        "mistakes": due_mistakes(user).count(),
    }


def _is_timed(race: Race) -> bool:
    return policy_of(race).is_timed
