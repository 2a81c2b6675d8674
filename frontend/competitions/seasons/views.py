from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from frontend import paces
from frontend.views.base import live_page, shareable_origin, viewer_id
from games.competitions.clubs.selectors import get_organised_club, is_organiser
from games.competitions.seasons.models import Season
from games.competitions.seasons.nights import advance_for_a_request, has_begun
from games.competitions.seasons.selectors import calendar_url, nights_to_come
from games.infra.limits import lanes
from games.infra.limits.lanes import in_lane
from games.infra.zones import to_local
from games.modes.series.models import Series

from .context import season_context


@live_page
def new_season(request: HttpRequest, club_id: str) -> HttpResponse:
    context = paces.form_context() | {
        "club": get_organised_club(club_id, viewer_id(request)),
        "paces": [paces.GENTLE, *paces.PACES],
        "usual_pace": paces.GENTLE,
        "max_nights": Season.MAX_NIGHTS,
        "final_sizes": (2, 4, 8, 16, 32),
        "max_rounds": Series.MAX_ROUNDS,
    }
    return render(request, "frontend/seasons/new.html", context)


@live_page
@in_lane(lanes.TABLES)
def season(request: HttpRequest, season_id: str) -> HttpResponse:
    found = advance_for_a_request(season_id, viewer_id(request))
    club, may_organise = found.club, is_organiser(found.club, viewer_id(request))
    feed = calendar_url(found, viewer_id(request), shareable_origin(request))
    context = season_context(found) | {
        "club": club,
        "is_organiser": may_organise,
        "night": nights_to_come().filter(season=found).first(),
        "nights": [
            {
                "night": night,
                "local": to_local(night.scheduled_at, club.time_zone).isoformat(timespec="minutes"),
                "has_begun": may_organise and has_begun(night),
            }
            for night in found.nights.select_related("series")
        ],
        "feed": feed,
        "webcal": f"webcal:{feed.partition(':')[2]}",
    }
    return render(request, "frontend/seasons/season.html", context)


@live_page
@in_lane(lanes.TABLES)
def projector(request: HttpRequest, season_id: str) -> HttpResponse:
    found = advance_for_a_request(season_id, viewer_id(request))
    context = season_context(found) | {"night": nights_to_come().filter(season=found).first()}
    return render(request, "frontend/seasons/projector.html", context)
