"""Reporting a player, and hearing from the moderators."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from games.accounts.selectors import get_user
from games.infra.lookup import is_id
from games.moderation import audit

from .base import live_page, next_page, signed_in_user
from .errors import refusals_as_pages


@live_page
def report(request: HttpRequest, user_id: str) -> HttpResponse:
    player, race_id = get_user(user_id), request.GET.get("race", "")
    has_race = is_id(race_id) and player.games.filter(race=race_id).exists()
    context = {"player": player, "race_id": race_id if has_race else ""}
    return render(request, "frontend/report.html", context)


@require_POST
@refusals_as_pages
def read_notices(request: HttpRequest) -> HttpResponse:
    if user := signed_in_user(request):
        audit.mark_read(user, [*filter(is_id, request.POST.getlist("id"))])
    return redirect(next_page(request))
