"""Rendering refusals and other errors as HTML pages, or as JSON for scripts."""

from collections.abc import Callable
from functools import cache, wraps
from typing import Concatenate, ParamSpec

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from games.errors import Refusal, Unavailable
from games.infra.csrf import csrf_refusal
from games.infra.db_errors import OUTAGE_ERRORS

P = ParamSpec("P")
View = Callable[Concatenate[HttpRequest, P], HttpResponse]

_HEADINGS = {
    "invalid": "That link does not work",
    "not_found": "No such page",
    "not_finished": "Still racing",
    "cancelled": "Called off",
    "rate_limited": "Not so fast",
    "unavailable": "Back in a moment",
    "server_error": "We dropped the cards",
}


def error_page(refusal: Refusal) -> HttpResponse:
    # Render without the request, since loading its session may be what failed.
    heading = _HEADINGS.get(refusal.code, "That did not work")
    context = {
        "heading": heading,
        "detail": " ".join(refusal.reasons),
        "refusal": refusal,
    }
    page = render_to_string("frontend/error.html", context)
    return HttpResponse(page, status=refusal.status, headers=refusal.headers)


def busy_page() -> HttpResponse:
    return _retry_page(503, "The site is very busy.")


def crowded_page() -> HttpResponse:
    return _retry_page(429, "Too many requests are coming from your network.")


def _retry_page(status: int, cause: str) -> HttpResponse:
    """Return an error page that reloads itself. Its HTML is cached, so it is cheap under load."""
    return HttpResponse(
        _busy_html(cause), status=status, headers={"Retry-After": "3", "Refresh": "3"}
    )


@cache
def _busy_html(cause: str) -> bytes:
    return error_page(Unavailable(f"{cause} This page will try again.")).content


def error_for_script(refusal: Refusal) -> HttpResponse:
    body = {"code": refusal.code, "detail": refusal.detail, **refusal.fields}
    return JsonResponse(body, status=refusal.status, headers=refusal.headers)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    answer = error_for_script if "X-CSRFToken" in request.headers else error_page
    return answer(csrf_refusal(reason))


def refusals_as_pages(view: View[P]) -> View[P]:
    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except Refusal as refusal:
            return error_page(refusal)
        except OUTAGE_ERRORS:
            return error_page(Unavailable("The site cannot reach its records. Try again shortly."))

    return guarded
