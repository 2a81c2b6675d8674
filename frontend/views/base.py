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


def share_context(request: HttpRequest, kind: str, row_id: str) -> Json:
    """Return the template context for a page with a shareable link. Its JavaScript gets `page`."""
    user, origin = signed_in_user(request), shareable_origin(request)
    link = f"{origin}/{kind}/{row_id}"
    page = {"id": row_id, "link": link, "me": user and user_view(user)}
    return {"origin": origin, "link": link, "link_is_local": _is_local(origin), "page": page}


def qr_code_of(request: HttpRequest, kind: str, row_id: str) -> HttpResponse:
    throttle_costly_page(request)
    link = f"{shareable_origin(request)}/{kind}/{row_id}"
    response = HttpResponse(content_type="image/svg+xml")
    segno.make(link).save(response, kind="svg", light="#fff", dark="#16211c", omitsize=True)  # type: ignore[arg-type]
    return response
