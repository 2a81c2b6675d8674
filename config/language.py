"""Middleware that activates each request's language."""

from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.utils import translation
from django.utils.cache import patch_vary_headers

from api.common.authentication import bearer_token
from games.errors import Unauthenticated
from games.infra.db_errors import OUTAGE_ERRORS
from games.infra.languages import chosen_or_browser_language, supported_language
from games.models import User

# These never read the session. A stream's overlay and an embedded replay take `?language=` instead.
_SESSIONLESS_PREFIXES = ("/overlay/", "/banned", "/healthz", "/metrics", "/api/v1/keys")
_SESSIONLESS_SUFFIXES = ("/embed", ".svg", "/robots.txt")


class UserLocaleMiddleware(LocaleMiddleware):
    """Django's locale middleware, with a user's own choice first."""

    def process_request(self, request: HttpRequest) -> None:
        accepted = request.META.get("HTTP_ACCEPT_LANGUAGE", "")
        request.LANGUAGE_CODE = chosen_or_browser_language(_chosen_language(request), accepted)
        translation.activate(request.LANGUAGE_CODE)

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if "public" in response.get("Cache-Control", ""):
            return response  # What shared caches may keep, such as a replay, has no language.
        patch_vary_headers(response, ("Cookie", "Page-Language"))
        return super().process_response(request, response)


def _chosen_language(request: HttpRequest) -> str | None:
    if request.path.startswith("/admin"):  # only Django's own half of it is translated
        return settings.LANGUAGE_CODE
    # A page's scripts name its language, which keeps their answers in it and saves two queries.
    if language := supported_language(request.META.get("HTTP_PAGE_LANGUAGE")):
        return language
    in_cookie = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
    if request.path.startswith(_SESSIONLESS_PREFIXES) or request.path.endswith(
        _SESSIONLESS_SUFFIXES
    ):
        return supported_language(request.GET.get("language")) or in_cookie
    with suppress(Unauthenticated, *OUTAGE_ERRORS):  # the view reports these, if it needs a user
        token = bearer_token(request)
        user = token.user if token else request.user
        if isinstance(user, User):
            return user.language
    return in_cookie
