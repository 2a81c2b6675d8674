"""Middleware that closes a site that is by invitation to those who are not signed in.

Django's `LoginRequiredMiddleware` would not do: DRF exempts its views, and it knows no token.
"""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import is_valid_path
from django.utils.cache import add_never_cache_headers, patch_cache_control

from api.common.authentication import bearer_token
from games.errors import Refusal
from games.infra.db_errors import OUTAGE_ERRORS, report_outage
from games.invitations.access import admits_stranger, sign_in_needed

from .refusals import refusal_response


class TurnAwayStrangers:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if not settings.BY_INVITATION:
            raise MiddlewareNotUsed
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            may_enter = _is_open(request) or bearer_token(request) or request.user.is_authenticated
        except (Refusal, *OUTAGE_ERRORS) as error:
            refusal = error if isinstance(error, Refusal) else report_outage(error)
            return refusal_response(request, refusal)
        if not may_enter:
            return _ask_to_sign_in(request)
        response = self.get_response(request)
        patch_cache_control(response, private=True)  # A shared cache would show it to anyone.
        return response


def _is_open(request: HttpRequest) -> bool:
    route = is_valid_path(request.path_info)
    # An unknown address gets a 404, and the admin has a sign-in page of its own.
    if not route or route.app_name == "admin":
        return True
    return admits_stranger(route.func, request, **route.kwargs)


def _ask_to_sign_in(request: HttpRequest) -> HttpResponse:
    if request.path.startswith("/api/") or "X-CSRFToken" in request.headers:
        return refusal_response(request, sign_in_needed())
    wanted = request.get_full_path()
    response = redirect(settings.LOGIN_URL) if wanted == "/" else redirect_to_login(wanted)
    add_never_cache_headers(response)
    return response
