"""Choosing a language, from any page."""

from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import REASON_BAD_ORIGIN
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from games.accounts.services import set_preferences
from games.infra.addresses import site_origin
from games.infra.csrf import csrf_refusal
from games.infra.languages import supported_language
from games.invitations.access import open_to_strangers
from games.models import User

from .base import signed_in_user
from .errors import refusals_as_pages


# The form has no CSRF token, because error pages show it too and have none. The Origin is checked.
@open_to_strangers
@csrf_exempt
@require_POST
@refusals_as_pages
def set_language(request: HttpRequest) -> HttpResponse:
    """Store a language with the user and in a cookie, and go back. A blank one ends the choice."""
    own_origins = (site_origin(request), f"{request.scheme}://{request.get_host()}")
    if (origin := request.headers.get("Origin", own_origins[0])) not in own_origins:
        raise csrf_refusal(REASON_BAD_ORIGIN % origin)
    language = supported_language(request.POST.get("language"))
    if user := signed_in_user(request):
        set_preferences(user, language=language)
    page = request.headers.get("Referer")
    response = redirect(
        page if page and url_has_allowed_host_and_scheme(page, request.get_host()) else "home"
    )
    if language:
        response.set_cookie(
            settings.LANGUAGE_COOKIE_NAME,
            language,
            max_age=settings.LANGUAGE_COOKIE_AGE,
            secure=settings.LANGUAGE_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    else:
        response.delete_cookie(settings.LANGUAGE_COOKIE_NAME, samesite="Lax")
    return response


def login_keeping_language(request: HttpRequest, user: User) -> None:
    """Sign a user in. If they have no language, they get any that was chosen before signing in."""
    login(request, user)
    chosen = supported_language(request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME))
    if chosen and not user.language:
        set_preferences(user, language=chosen)
