"""Pages embedded in a stream or another site. They never act for the visitor."""

from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt

from frontend.middleware import with_csp
from frontend.replay_titles import replay_preview
from games.accounts.selectors import get_overlay_key, get_user, user_view
from games.errors import Forbidden, Refusal
from games.infra.addresses import site_origin
from games.infra.db_errors import OUTAGE_ERRORS, report_outage
from games.invitations.access import open_to_strangers, open_to_strangers_if, sign_in_needed
from games.races.locking import advance_race
from games.races.results import require_finished
from games.races.selectors import race_view
from games.races.visibility import require_visible

from .errors import refusals_as_pages


def _own_overlay_key(request: HttpRequest, user_id: str) -> str | None:
    """Return the key in the overlay's address, if it is valid and is this user's."""
    key = request.GET.get("key", "").strip()
    with suppress(Forbidden):
        if key and get_overlay_key(key).user_id == user_id:
            return key
    return None


@open_to_strangers_if(_own_overlay_key)
@never_cache
@xframe_options_exempt
@refusals_as_pages
def overlay(request: HttpRequest, user_id: str) -> HttpResponse:
    player, key = get_user(user_id), _own_overlay_key(request, user_id)
    page = {"player": user_view(player), "key": key}
    context = {"page": page, "has_bad_key": request.GET.get("key", "").strip() and not key}
    return _allow_framing(render(request, "frontend/overlay.html", context))


@open_to_strangers
@never_cache
@xframe_options_exempt
def embedded_replay(request: HttpRequest, race_id: str) -> HttpResponse:
    try:
        # Another site's frame gets no cookie, so only this site's own pages can embed it then.
        if settings.BY_INVITATION and not request.user.is_authenticated:
            raise sign_in_needed()
        require_visible(race_id, None)
        race = race_view(require_finished(advance_race(race_id)))
    except (Refusal, *OUTAGE_ERRORS) as fault:
        refusal = fault if isinstance(fault, Refusal) else report_outage(fault)
        page = render(request, "frontend/embed.html", {"refusal": refusal}, status=refusal.status)
        return _allow_framing(page)
    link = f"{site_origin(request)}/races/{race['id']}"
    data = {"id": race["id"], "link": link}
    context = {"race": race, "preview": replay_preview(race), "page": data}
    return _allow_framing(render(request, "frontend/embed.html", context))


def _allow_framing(response: HttpResponse) -> HttpResponse:
    """Let any site frame this response. That is safe, as these pages never act for the visitor."""
    return with_csp(response, {"frame-ancestors": None})
