from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext

from frontend import paces
from frontend.previews import start_sentence
from frontend.views.base import live_page, qr_code_of, share_context, signed_in_user, viewer_id
from games.competitions.clubs.selectors import get_organised_club
from games.competitions.tournaments import selectors
from games.competitions.tournaments.models import Tournament
from games.infra.limits import lanes
from games.infra.limits.lanes import in_lane
from games.infra.paging import Cursor, newest

_MAX_LISTED = 30


@live_page
def tournaments(request: HttpRequest) -> HttpResponse:
    user, public = signed_in_user(request), Tournament.objects.filter(public=True)
    sources = [public, *([selectors.tournaments_of(user)] if user else [])]
    after, live = Cursor.parse(request.GET.get("cursor")), selectors.live_tournaments()
    context = {
        "own": live.filter(pk__in=sources[1].values("pk")) if user else [],
        "open": live.filter(public=True)[:_MAX_LISTED],
        "ended": newest(
            Tournament.objects.all(), [each.filter(status="finished") for each in sources], after
        ),
    }
    return render(request, "frontend/tournaments/list.html", context)


@live_page
def new_tournament(request: HttpRequest, kind: str) -> HttpResponse:
    club_id, is_arena = request.GET.get("club"), kind == Tournament.Format.ARENA
    club = get_organised_club(club_id, viewer_id(request)) if club_id else None
    context = paces.form_context() | {
        "kind": kind,
        "club": club,
        "seasons": club.seasons.order_by("-created_at")[:_MAX_LISTED] if club else [],
        "usual_pace": paces.BLITZ if is_arena else paces.STANDARD,
        "days_ahead": Tournament.MAX_DAYS_AHEAD,
        "max_minutes": Tournament.MAX_MINUTES,
        "max_entrants": Tournament.MAX_ENTRANTS[kind],
    }
    return render(request, "frontend/tournaments/new.html", context)


@live_page
@in_lane(lanes.TABLES)
def tournament(request: HttpRequest, tournament_id: str) -> HttpResponse:
    found = selectors.get_visible_tournament(tournament_id, viewer_id(request))
    context = share_context(request, "tournaments", found.id)
    view = selectors.tournament_view(found, context["origin"], is_brief=True)
    description = gettext("The final standings.")
    if found.status in Tournament.LIVE:
        description = gettext("Join a solitaire tournament. All it takes is your name.")
        description += start_sentence(view) if found.started_at is None else ""
    context |= {
        "tournament": found,
        "view": view,
        "preview": {"title": found.title, "description": description},
        "days_ahead": Tournament.MAX_DAYS_AHEAD,
        "is_projector": "projector" in request.GET,
    }
    return render(request, "frontend/tournaments/tournament.html", context)


@live_page
def qr_code(request: HttpRequest, tournament_id: str) -> HttpResponse:
    found = selectors.get_visible_tournament(tournament_id, viewer_id(request))
    return qr_code_of(request, "tournaments", found.id)
