"""Middleware that shows banned visitors their ban. They would otherwise just appear signed out."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from games.accounts.sessions import banned_user_of
from games.accounts.signin import ban_refusal
from games.infra.db_errors import OUTAGE_ERRORS
from games.infra.languages import supported_language

from .views.errors import error_for_script
from .views.operator import PAGES

# A banned visitor can still read the terms and the contact page, choose a language, and sign out.
_ALLOWED_PATHS = (
    "/api/",
    "/admin",
    "/overlay/",
    "/sign-out",
    "/language",
    "/banned",
    "/healthz",
    "/metrics",
    "/robots.txt",
    *(f"/{name}" for name in PAGES),
)


class ShowBans(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.path.startswith(_ALLOWED_PATHS) or request.path.endswith(("/embed", ".svg")):
            return None
        try:
            user = None if request.user.is_authenticated else banned_user_of(request.session)
        except OUTAGE_ERRORS:
            return None  # The view will report the outage.
        if user is None:
            return None
        # Their own choice was not found earlier, because a banned user counts as signed out.
        if settings.LANGUAGE_COOKIE_NAME not in request.COOKIES and (
            language := supported_language(user.language)
        ):
            translation.activate(language)
        refusal = ban_refusal(user)
        if "X-CSRFToken" in request.headers:
            return error_for_script(refusal)
        context = {"message": refusal.detail, "is_guest": user.guest}
        response = render(request, "frontend/banned.html", context, status=refusal.status)
        add_never_cache_headers(response)
        return response
