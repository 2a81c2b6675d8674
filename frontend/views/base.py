"""Helpers shared by the page views."""

import re
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie

from games.accounts.selectors import user_view
from games.engine.views import Json
from games.infra.addresses import client_address, site_origin
from games.infra.limits import windows
from games.models import User

from .errors import P, View, refusals_as_pages


def live_page(view: View[P]) -> View[P]:
    """Decorate a view to disable caching, set the CSRF cookie, and render refusals as pages."""
    return never_cache(ensure_csrf_cookie(refusals_as_pages(view)))


def throttle_costly_page(request: HttpRequest) -> None:
    windows.TABLES.spend(client_address(request))


def signed_in_user(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def viewer_id(request: HttpRequest) -> str | None:
    return request.user.pk


def next_page(request: HttpRequest) -> str:
    wanted = request.GET.get("next", "")
    return (
        wanted if wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None) else "/"
    )


def shareable_origin(request: HttpRequest) -> str:
    """Return the origin for shared links, using the network address in place of localhost."""
    origin = site_origin(request)
    return settings.NETWORK_URL if _is_local(origin) and settings.NETWORK_URL else origin


def _is_local(origin: str) -> bool:
    host = urlsplit(origin).hostname or ""
    return bool(re.fullmatch(r"(.*\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|::1?", host))


def link_context(request: HttpRequest, path: str) -> Json:
    """Return the template context for showing a link that others are to open."""
    origin = shareable_origin(request)
    return {"origin": origin, "link": origin + path, "link_is_local": _is_local(origin)}


def share_context(request: HttpRequest, kind: str, row_id: str) -> Json:
    """Return the template context for a page with a shareable link. Its JavaScript gets `page`."""
    user, context = signed_in_user(request), link_context(request, f"/{kind}/{row_id}")
    return context | {
        "page": {"id": row_id, "link": context["link"], "me": user and user_view(user)}
    }


def qr_code_of(request: HttpRequest, kind: str, row_id: str) -> HttpResponse:
    return qr_code_response(request, f"/{kind}/{row_id}")


def qr_code_response(request: HttpRequest, path: str) -> HttpResponse:
    throttle_costly_page(request)
    response = HttpResponse(content_type="image/svg+xml")
    code = segno.make(shareable_origin(request) + path)
    code.save(response, kind="svg", light="#fff", dark="#16211c", omitsize=True)  # type: ignore[arg-type]
    return response
