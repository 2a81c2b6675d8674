from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from frontend import paces
from frontend.training.progress.next_steps import next_steps
from games.competitions.clubs.selectors import clubs_of
from games.competitions.tournaments.selectors import upcoming_tournaments
from games.infra.addresses import site_origin
from games.models import Race
from games.modes.contest.selectors import contest_views, recent_contests_of
from games.modes.series.selectors import running_series_of, series_of
from games.races.listings import own_races, visible_races
from games.races.selectors import race_views

from .base import live_page, signed_in_user


@live_page
def home(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    context = {
        "public_races": race_views(visible_races(None, size=8, statuses=Race.LIVE).rows),
        "own_races": race_views(own_races(user, size=8).rows) if user else [],
        "own_series": running_series_of(user)[:3] if user else [],
        "has_series": user and series_of(user).exists(),
        "own_clubs": clubs_of(user).order_by("name")[:4] if user else [],
        "tournaments": upcoming_tournaments(user),
        "steps": next_steps(user),
        "own_contests": contest_views(recent_contests_of(user, size=4), "") if user else [],
        **paces.form_context(),
    }
    return render(request, "frontend/home.html", context)


def verify(request: HttpRequest) -> HttpResponse:
    return render(request, "frontend/verify.html", {"origin": site_origin(request)})
