"""Rendering refusals and other errors as HTML pages, or as JSON for scripts."""

from collections.abc import Callable
from functools import cache, wraps
from typing import Concatenate, ParamSpec

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import get_language, gettext, gettext_lazy

from games.errors import Refusal, Unavailable
from games.infra.csrf import csrf_refusal
from games.infra.db_errors import OUTAGE_ERRORS

P = ParamSpec("P")
View = Callable[Concatenate[HttpRequest, P], HttpResponse]

_HEADINGS = {
    "invalid": gettext_lazy("That link does not work"),
    "not_found": gettext_lazy("No such page"),
    "not_finished": gettext_lazy("Still racing"),
    "cancelled": gettext_lazy("Called off"),
    "rate_limited": gettext_lazy("Not so fast"),
    "unavailable": gettext_lazy("Back in a moment"),
    "server_error": gettext_lazy("We dropped the cards"),
}


def error_page(refusal: Refusal) -> HttpResponse:
    # Render without the request, since loading its session may be what failed.
    heading = _HEADINGS.get(refusal.code, gettext("That did not work"))
    context = {
        "heading": heading,
        "detail": " ".join(refusal.reasons),
        "refusal": refusal,
    }
    page = render_to_string("frontend/error.html", context)
    return HttpResponse(page, status=refusal.status, headers=refusal.headers)


def busy_page() -> HttpResponse:
    return _retry_page(503, gettext("The site is very busy."))


def crowded_page() -> HttpResponse:
    return _retry_page(429, gettext("Too many requests are coming from your network."))


def _retry_page(status: int, cause: str) -> HttpResponse:
    """Return an error page that reloads itself. Its HTML is cached, so it is cheap under load."""
    return HttpResponse(
        _busy_html(cause, get_language()),
        status=status,
        headers={"Retry-After": "3", "Refresh": "3"},
    )


@cache
def _busy_html(cause: str, language: str) -> bytes:
    advice = gettext("This page will try again.")
    return error_page(Unavailable(f"{cause} {advice}")).content


def error_for_script(refusal: Refusal) -> HttpResponse:
    body = {"code": refusal.code, "detail": str(refusal.detail), **refusal.fields}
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
            return error_page(
                Unavailable(gettext("The site cannot reach its records. Try again shortly."))
            )

    return guarded
