from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from frontend import paces
from frontend.views.base import live_page, share_context, signed_in_user
from games.accounts import directory
from games.accounts.selectors import get_user, may_be_rated
from games.errors import Refusal
from games.modes.challenge.selectors import challenge_view, get_challenge
from games.modes.challenge.services import check_players


@live_page
def new_challenge(request: HttpRequest, user_id: str) -> HttpResponse:
    rival, user = get_user(user_id), signed_in_user(request)
    context = paces.form_context() | {
        "rival": rival,
        "is_online": directory.is_online(rival),
        "may_be_rated": user and may_be_rated(user, rival),
    }
    try:
        check_players(user, rival)
    except Refusal as refusal:
        context["obstacle"] = " ".join(refusal.reasons)
    return render(request, "frontend/new_challenge.html", context)


@live_page
def challenge(request: HttpRequest, challenge_id: str) -> HttpResponse:
    if not (user := signed_in_user(request)):
        return redirect_to_login(request.path)
    shown = get_challenge(challenge_id, user)
    context = share_context(request, "challenges", shown.id) | {
        "challenge": challenge_view(shown, ""),
        "rival": shown.recipient if shown.sender == user else shown.sender,
        "is_away": shown.sender == user and not directory.is_online(shown.recipient),
    }
    return render(request, "frontend/challenge.html", context)
