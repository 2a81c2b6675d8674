"""Middleware for pages: the Content-Security-Policy, compression, and fixing mangled links."""

from typing import Any, TypeVar

from django.http import (
    HttpRequest,
    HttpResponseBase,
    HttpResponsePermanentRedirect,
)
from django.middleware.common import CommonMiddleware
from django.middleware.gzip import GZipMiddleware
from django.urls import is_valid_path
from django.utils.deprecation import MiddlewareMixin

from games.infra.links import without_punctuation

R = TypeVar("R", bound=HttpResponseBase)

_NOT_PAGES = ("/api/v1/", "/admin", "/static/", "/healthz", "/metrics", "/oauth/")
_DIRECTIVES = {
    "default-src": "'none'",
    "script-src": "'self'",
    "style-src": "'self'",
    "img-src": "'self'",
    "connect-src": "'self'",
    "manifest-src": "'self'",
    "form-action": "'self'",
    "base-uri": "'none'",
    "frame-ancestors": "'none'",
}
_EXTRA_DIRECTIVES: dict[str, dict[str, str | None]] = {
    "/api/docs": {"img-src": "'self' data:"},  # Swagger UI's style sheet embeds its icons.
    "/admin/": {"frame-src": "'self'"},  # The case page embeds a replay.
}


def with_csp(response: R, changes: dict[str, str | None]) -> R:
    """Set the site's Content-Security-Policy with these changes. None removes a directive."""
    directives = (f"{name} {value}" for name, value in (_DIRECTIVES | changes).items() if value)
    response.headers.setdefault("Content-Security-Policy", "; ".join(directives))
    return response


class ContentSecurityPolicy(MiddlewareMixin):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.get("Content-Type", "").startswith("text/html"):
            needs = (
                more for path, more in _EXTRA_DIRECTIVES.items() if request.path.startswith(path)
            )
            with_csp(response, next(needs, {}))
        return response


class CompressPages(GZipMiddleware):
    """Gzip for text and SVG only. API responses are small, may hold tokens and use strong ETags."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_text = response.get("Content-Type", "").startswith(("text/", "image/svg"))
        if response.status_code != 200 or response.streaming or not is_text:
            return response
        return super().process_response(request, response)


class TidyLinks(CommonMiddleware):
    """Middleware that redirects a URL with stray punctuation, a slash or capitals to its page."""

    def process_request(self, request: HttpRequest) -> Any:
        # An OAuth `state` may end in punctuation, and must reach the app unchanged.
        is_exact = request.path.startswith(_NOT_PAGES) or "/oauth/" in request.GET.get("next", "")
        if request.method in ("GET", "HEAD") and not is_exact:
            given = request.get_full_path()
            path, mark, query = without_punctuation(given).partition("?")
            path = without_punctuation(without_punctuation(path).rstrip("/")).lower() or "/"
            if path + mark + query != given and "%" not in path and is_valid_path(path):
                return HttpResponsePermanentRedirect(path + mark + query)
        return super().process_request(request)
