"""A race's page, its replay page and its QR code."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from frontend.previews import preview
from frontend.replay_titles import replay_preview
from games.engine.views import Json
from games.models import Race
from games.races.locking import advance_race
from games.races.selectors import get_race, race_view

from .base import live_page, qr_code_of, share_context
from .errors import refusals_as_pages


@live_page
def race(request: HttpRequest, race_id: str) -> HttpResponse:
    shown = advance_race(race_id)
    return _race_page(request, [f"frontend/modes/{shown.kind}.html", "frontend/race.html"], shown)


@live_page
def replay(request: HttpRequest, race_id: str) -> HttpResponse:
    shown = advance_race(race_id)
    if shown.status != Race.Status.FINISHED or shown.deal.sealed:
        return redirect("race", race_id)
    return _race_page(request, ["frontend/replay.html"], shown, replay_preview)


@refusals_as_pages
def qr_code(request: HttpRequest, race_id: str) -> HttpResponse:
    return qr_code_of(request, "races", get_race(race_id).id)


def _race_page(
    request: HttpRequest,
    templates: list[str],
    shown: Race,
    describe: Callable[[Json], dict[str, str]] = preview,
) -> HttpResponse:
    view = race_view(shown)
    context = share_context(request, "races", shown.id) | {"race": view, "preview": describe(view)}
    return render(request, templates, context)
