"""Choosing among the site's languages. docs/languages.md gives the order of precedence."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.utils import translation


def supported_language(code: str | None) -> str | None:
    """Return the site's language for a code such as "es-MX", or None if it has no such language."""
    if not code:
        return None
    try:
        return translation.get_supported_language_variant(code.strip().lower().replace("_", "-"))
    except LookupError:
        return None


@lru_cache(maxsize=256)
def browser_language(accept_language: str) -> str:
    """Return the language that an Accept-Language header prefers, or else English."""
    request = HttpRequest()
    request.META["HTTP_ACCEPT_LANGUAGE"] = accept_language
    return translation.get_language_from_request(request)


def chosen_or_browser_language(chosen: str | None, accept_language: str) -> str:
    """Return the language that someone chose, unless they chose none or the site has dropped it."""
    return supported_language(chosen) or browser_language(accept_language)


def scope_language(scope: Mapping[str, Any]) -> str:
    """Return the language for an ASGI connection whose user is not known yet."""
    headers = dict(scope["headers"])
    cookies = parse_cookie(headers[b"cookie"].decode("latin-1")) if b"cookie" in headers else {}
    return chosen_or_browser_language(
        cookies.get(settings.LANGUAGE_COOKIE_NAME),
        headers.get(b"accept-language", b"").decode("latin-1"),
    )
