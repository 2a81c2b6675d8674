"""Answering with a refusal from outside a view, where the request may be for a page or the API."""

from django.http import HttpRequest, HttpResponse

from api.common.problems import problem_response
from frontend.views.errors import error_for_script, error_page
from games.errors import Refusal


def refusal_response(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if f"{request.path}/".startswith("/api/"):
        return problem_response(refusal)
    return error_for_script(refusal) if "X-CSRFToken" in request.headers else error_page(refusal)
