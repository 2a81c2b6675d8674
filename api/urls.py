from collections.abc import Callable
from typing import Any

from django.urls import URLPattern, path, re_path

from .live.consumer import RaceConsumer
from .views import accounts, deals, play, races, replays

ROUTES: dict[str, Callable[..., Any]] = {
    "guests": accounts.Guests.as_view(),
    "users": accounts.Users.as_view(),
    "users/<user_id>": accounts.UserDetail.as_view(),
    "tokens": accounts.Tokens.as_view(),
    "me": accounts.Me.as_view(),
    "deals": deals.Deals.as_view(),
    "deals/<deal_id>": deals.DealDetail.as_view(),
    "races": races.Races.as_view(),
    "races/<race_id>": races.RaceDetail.as_view(),
    "races/<race_id>/join": races.Join.as_view(),
    "races/<race_id>/leave": races.Leave.as_view(),
    "races/<race_id>/ready": races.Ready.as_view(),
    "races/<race_id>/start": races.Start.as_view(),
    "races/<race_id>/game": play.OwnGame.as_view(),
    "races/<race_id>/moves": play.Moves.as_view(),
    "races/<race_id>/replay": replays.RaceReplay.as_view(),
    "races/<race_id>/replay/boards/<int:player>": replays.ReplayBoards.as_view(),
    "replays/verify": replays.Verify.as_view(),
    "keys": replays.Keys.as_view(),
}

urlpatterns: list[URLPattern] = [
    path(f"api/v1/{route}{slash}", view) for route, view in ROUTES.items() for slash in ("", "/")
]

websocket_urlpatterns = [
    re_path(r"^ws/v1/races/(?P<race_id>[^/]+)/?$", RaceConsumer.as_asgi()),
    # Any other address is refused as a race that does not exist.
    re_path(r"", RaceConsumer.as_asgi(), {"race_id": ""}),
]
