"""Middleware that applies `Policy.may_see` to every route and page with a `race_id` in its path."""

from collections.abc import Callable
from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve
from django.utils.cache import patch_cache_control

from api.common.authentication import bearer_token
from api.races.restrictions import is_restricted
from frontend.views.elsewhere import embedded_replay
from games.errors import Refusal, Unauthenticated
from games.infra.db_errors import OUTAGE_ERRORS, report_outage
from games.races.visibility import require_visible

from .refusals import refusal_response


class HideRestrictedRaces:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not (race_id := _race_id_in(request.path_info)):
            return self.get_response(request)
        try:
            if is_private := is_restricted(race_id):
                require_visible(race_id, _viewer_id(request))
        except (Refusal, *OUTAGE_ERRORS) as error:
            refusal = error if isinstance(error, Refusal) else report_outage(error)
            return refusal_response(request, refusal)
        response = self.get_response(request)
        if is_private:
            patch_cache_control(response, private=True)  # the response depends on the viewer
        return response


def _race_id_in(path: str) -> str | None:
    try:
        match = resolve(path)
    except Resolver404:
        return None
    # An embedded replay is for anyone to see, so it makes its own check as nobody.
    return None if match.func is embedded_replay else match.kwargs.get("race_id")


def _viewer_id(request: HttpRequest) -> str | None:
    with suppress(Unauthenticated):  # the view refuses a bad token, if it needs one
        if token := bearer_token(request):
            return token.user_id
    return request.user.pk
