from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from games.infra import interpreter
from games.infra.addresses import client_address, serving_address


class ExplainUntrustedProxy(MiddlewareMixin):
    """Middleware that replaces an endless HTTPS redirect with an error about the proxy."""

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


def one_view_at_a_time(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Run short views one after another, as `games.infra.interpreter` explains.

    This middleware is sync-only and last, so Django runs all the others on the same thread.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        lane = getattr(request, "scope", {}).get("lane")
        with interpreter.one_job_at_a_time() if lane and lane.has_short_jobs else nullcontext():
            return get_response(request)

    return middleware
