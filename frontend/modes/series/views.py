from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext

from frontend import paces
from frontend.previews import (
    start_sentence,
)
from frontend.views.base import live_page, qr_code_of, share_context, signed_in_user, viewer_id
from frontend.views.errors import refusals_as_pages
from games.engine.views import Json
from games.infra.paging import Cursor, newest
from games.models import Race
from games.modes.series.kinds import kind_of
from games.modes.series.models import Series
from games.modes.series.selectors import (
    require_visible_series,
    running_series_of,
    series_of,
    series_view,
)
from games.modes.series.services import advance_series


@live_page
def new_series(request: HttpRequest) -> HttpResponse:
    context = paces.form_context()
    context["limits"] = context["limits"] | {"rounds": (1, Series.MAX_ROUNDS)}
    return render(request, "frontend/new_series.html", context)


@live_page
def own_series(request: HttpRequest) -> HttpResponse:
    context = {}
    if user := signed_in_user(request):
        after, running = Cursor.parse(request.GET.get("cursor")), running_series_of(user)
        earlier = series_of(user).exclude(pk__in=running.values("pk"))
        context = {
            "running": [] if after else running,
            "earlier": newest(earlier, [earlier], after),
        }
    return render(request, "frontend/own_series.html", context)


@live_page
def series(request: HttpRequest, series_id: str) -> HttpResponse:
    context = share_context(request, "series", series_id)
    require_visible_series(series_id, viewer_id(request))
    shown = advance_series(series_id)
    view = series_view(shown, context["origin"])
    context |= {
        "series": view,
        "preview": series_preview(view, shown.title),
        "days_ahead": Race.MAX_DAYS_AHEAD,
    }
    user = signed_in_user(request)
    context["may_host"] = user and kind_of(shown).may_host(shown, user)
    context["shown"] = shown
    return render(request, [f"frontend/series/{shown.kind}.html", "frontend/series.html"], context)


@refusals_as_pages
def qr_code(request: HttpRequest, series_id: str) -> HttpResponse:
    require_visible_series(series_id, viewer_id(request))
    return qr_code_of(request, "series", series_id)


def series_preview(series: Json, title: str) -> dict[str, str]:
    invitation = gettext("Join a series of solitaire races: a new deal each round, and no sign-up.")
    if len(series["races"]) == 1 and series["schedule"][0]["status"] == "waiting":
        invitation += start_sentence(series)
    return {
        "title": title,
        "description": invitation
        if series["status"] == "running"
        else gettext("The final standings."),
    }
