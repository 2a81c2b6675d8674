"""Queries for finished games to race against. A ghost shows counts and times, never a card."""

from django.utils.translation import gettext

from games import clock
from games.engine.caveats import caveats
from games.engine.views import Json
from games.errors import NotFound
from games.models import Game, Race, User
from games.races.selectors import result_view
from games.races.timelines import timeline_view
from games.replays.selectors import replay_terms
from games.words.caveats import describe_caveats

from .models import Ghost

_RACES_SEARCHED = 200
_SUGGESTIONS = 10
_MIN_SCORE = 5  # cards


def ghost_of(race: Race) -> Json:
    """Return the result and progress over time of the recorded game that this race is against."""
    if not (ghost := Ghost.objects.filter(race=race).first()):
        raise NotFound(gettext("This race has no ghost."))
    games = Game.objects.select_related("user", "race")
    game = games.get(race=ghost.source_race_id, user=ghost.source_user_id)
    return ghost_view(game) | timeline_view(game)


def ghost_view(game: Game) -> Json:
    terms = replay_terms(game.race)
    return result_view(game) | {
        "race": game.race_id,
        "practice": terms["practice"] is not None,
        "caveats": describe_caveats(caveats(terms)),
    }


def suggestions(viewer: User | None) -> list[Json]:
    """Suggest recorded games to race against, on deals that the viewer has not played.

    They come from recent public races and earlier daily deals.
    """
    finished = Race.objects.filter(status=Race.Status.FINISHED, deal__sealed=False, hinted=False)
    public = finished.filter(public=True).order_by("-created_at", "-id")
    # Today's deal is sealed anyway, but filtering by day lets the index skip its attempts.
    dailies = finished.filter(daily_attempt__day__lt=clock.today(), host__handle__isnull=False)
    dailies = dailies.order_by("-daily_attempt__day")
    # Fetch the ids first. With two subqueries joined by OR, PostgreSQL would scan every game.
    recent = [
        key
        for races in (public, dailies)
        for key in races.values_list("pk", flat=True)[:_RACES_SEARCHED]
    ]
    games = Game.objects.filter(race__in=recent, best__gte=_MIN_SCORE, user__is_active=True)
    games = games.filter(held="")
    if viewer:
        games = games.exclude(race__deal__in=viewer.games.values("race__deal"))
    latest = games.select_related("user", "race").order_by("-pk")[:_SUGGESTIONS]
    return [ghost_view(game) for game in latest]
