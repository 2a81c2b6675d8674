from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie

from frontend.previews import preview
from games.addresses import site_origin
from games.models import Race, User
from games.selectors.listings import own_races, visible_races
from games.selectors.races import get_race, race_view, race_views
from games.selectors.users import user_view
from games.services.schedule import current_race

from .errors import refusals_as_pages


def signed_in_user(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def shareable_origin(request: HttpRequest) -> str:
    """A link to 127.0.0.1 is of no use to a friend, so prefer the address on the network."""
    origin = site_origin(request)
    is_local = urlsplit(origin).hostname in ("localhost", "127.0.0.1", "::1", "0.0.0.0")
    return settings.NETWORK_URL if is_local and settings.NETWORK_URL else origin


@never_cache
@ensure_csrf_cookie
@refusals_as_pages
def home(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    context = {
        "public_races": race_views(visible_races(None, size=8, statuses=Race.LIVE).rows),
        "own_races": race_views(own_races(user, size=8).rows) if user else [],
        "has_pool": settings.POOL_SIZE > 0,
        "limits": Race.LIMITS,
    }
    return render(request, "frontend/home.html", context)


@never_cache
@ensure_csrf_cookie
@refusals_as_pages
def race(request: HttpRequest, race_id: str) -> HttpResponse:
    return _race_page(request, "frontend/race.html", current_race(race_id))


@never_cache
@ensure_csrf_cookie
@refusals_as_pages
def replay(request: HttpRequest, race_id: str) -> HttpResponse:
    shown = current_race(race_id)
    if shown.status != Race.Status.FINISHED:
        return redirect("race", race_id)
    return _race_page(request, "frontend/replay.html", shown)


@refusals_as_pages
def qr_code(request: HttpRequest, race_id: str) -> HttpResponse:
    response = HttpResponse(content_type="image/svg+xml")
    link = f"{shareable_origin(request)}/races/{get_race(race_id).id}"
    segno.make(link).save(response, kind="svg", light="#fff", dark="#16211c", omitsize=True)  # type: ignore[arg-type]
    return response


def verify(request: HttpRequest) -> HttpResponse:
    return render(request, "frontend/verify.html", {"origin": site_origin(request)})


def without_slash(request: HttpRequest, page: str) -> HttpResponse:
    return redirect(f"/{page}", permanent=True)


def _race_page(request: HttpRequest, template: str, shown: Race) -> HttpResponse:
    user, view, origin = signed_in_user(request), race_view(shown), shareable_origin(request)
    link = f"{origin}/races/{shown.id}"
    page = {"raceId": shown.id, "link": link, "me": user and user_view(user)}
    return render(
        request,
        template,
        {"race": view, "link": link, "origin": origin, "page": page, "preview": preview(view)},
    )
