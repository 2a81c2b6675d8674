"""The page for reporting a player, and the check for a ban."""

from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from games.accounts.selectors import get_user
from games.accounts.sessions import banned_user_of, session_key_of
from games.errors import NotFound
from games.infra.lookup import is_id
from games.invitations.access import open_to_strangers

from .base import live_page
from .errors import refusals_as_pages


@live_page
def report(request: HttpRequest, user_id: str) -> HttpResponse:
    player, race_id = get_user(user_id), request.GET.get("race", "")
    if player.is_deleted:
        raise NotFound(
            gettext("That player has deleted their account, so there is nobody to report.")
        )
    has_race = is_id(race_id) and player.games.filter(race=race_id).exists()
    context = {"player": player, "race_id": race_id if has_race else ""}
    return render(request, "frontend/report.html", context)


@open_to_strangers
@never_cache
@refusals_as_pages
def ban_status(request: HttpRequest) -> HttpResponse:
    """Respond with 403 if the visitor is banned, or else 204. Pages call this if a socket closes.

    The view avoids `request.session`. A password change closes sockets just before it replaces the
    session cookie, and Django would respond to the old cookie by deleting the new one.
    """
    is_banned = banned_user_of(SessionStore(session_key_of(request)))
    return HttpResponse(status=403 if is_banned else 204)
