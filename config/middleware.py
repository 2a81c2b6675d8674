from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from games.infra.addresses import client_address, serving_address


class ExplainUntrustedProxy(MiddlewareMixin):
    """Says why, where the redirect to HTTPS would go round for ever."""

    def __init__(self, get_response: Any) -> None:
        if not settings.SECURE_SSL_REDIRECT:
            raise MiddlewareNotUsed
        super().__init__(get_response)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        came_by_https = request.headers.get("X-Forwarded-Proto") == "https"
        if response.status_code == 301 and came_by_https and not request.is_secure():
            cause = (
                f"This site does not trust its proxy, at {request.META.get('REMOTE_ADDR')}. "
                "Its operator must add that address to DUCHESS_TRUSTED_PROXIES."
            )
            return HttpResponse(cause, "text/plain; charset=utf-8", status=502)
        return response


def remember_address(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        with serving_address(client_address(request)):
            return get_response(request)

    return middleware
