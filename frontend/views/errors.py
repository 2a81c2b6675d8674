"""Refusals as pages."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from games.db import OUTAGES
from games.errors import Forbidden, Refusal, Unavailable

P = ParamSpec("P")
View = Callable[Concatenate[HttpRequest, P], HttpResponse]

_HEADINGS = {
    "not_found": "No such page",
    "not_finished": "Still racing",
    "cancelled": "Called off",
    "unavailable": "Back in a moment",
    "server_error": "We dropped the cards",
}


def error_page(refusal: Refusal) -> HttpResponse:
    # Rendered without the request, whose session may be what is out of reach.
    context = {"heading": _HEADINGS.get(refusal.code, "That did not work"), "refusal": refusal}
    page = render_to_string("frontend/error.html", context)
    return HttpResponse(page, status=refusal.status, headers=refusal.headers)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return error_page(Forbidden("The form had expired. Allow cookies, reload it and try again."))


def refusals_as_pages(view: View[P]) -> View[P]:
    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except Refusal as refusal:
            return error_page(refusal)
        except OUTAGES:
            return error_page(Unavailable("The database is out of reach. Try again shortly."))

    return guarded
