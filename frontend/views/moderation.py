"""Reporting a player."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from games.accounts.selectors import get_user
from games.errors import NotFound
from games.infra.lookup import is_id

from .base import live_page


@live_page
def report(request: HttpRequest, user_id: str) -> HttpResponse:
    player, race_id = get_user(user_id), request.GET.get("race", "")
    if player.is_deleted:
        raise NotFound("That player has deleted their account, so there is nobody to report.")
    has_race = is_id(race_id) and player.games.filter(race=race_id).exists()
    context = {"player": player, "race_id": race_id if has_race else ""}
    return render(request, "frontend/report.html", context)


@never_cache
def not_banned(request: HttpRequest) -> HttpResponse:
    """Answer a page that has lost its sign-in. `ShowBans` answers first if there is a ban."""
    return HttpResponse(status=204)
