from collections.abc import Callable
from typing import Any

from django.urls import URLPattern, path, re_path
from django.views.decorators.csrf import csrf_exempt

from .live.consumer import RaceConsumer
from .views import (
    account,
    daily,
    deals,
    ghosts,
    play,
    profiles,
    queue,
    races,
    ratings,
    replays,
    schemas,
    series,
    solver,
    users,
)

ROUTES: dict[str, Callable[..., Any]] = {
    "guests": users.Guests.as_view(),
    "users": users.Users.as_view(),
    "users/<str:user_id>": users.UserDetail.as_view(),
    "users/<str:user_id>/races": users.FinishedRaces.as_view(),
    "users/<str:user_id>/profile": profiles.Profile.as_view(),
    "users/<str:user_id>/ratings": ratings.RatingHistory.as_view(),
    "users/<str:user_id>/opponents": profiles.Opponents.as_view(),
    "tokens": users.SignIn.as_view(),
    "me": account.Me.as_view(),
    "me/tokens": account.Tokens.as_view(),
    "me/tokens/<str:token_id>": account.TokenDetail.as_view(),
    "me/password": account.Password.as_view(),
    "me/export": account.Export.as_view(),
    "me/delete": account.Deletion.as_view(),
    "deals": deals.Deals.as_view(),
    "deals/<str:deal_id>": deals.DealDetail.as_view(),
    "races": races.Races.as_view(),
    "races/<str:race_id>": races.RaceDetail.as_view(),
    "races/<str:race_id>/join": races.Join.as_view(),
    "races/<str:race_id>/leave": races.Leave.as_view(),
    "races/<str:race_id>/ready": races.Ready.as_view(),
    "races/<str:race_id>/start": races.Start.as_view(),
    "races/<str:race_id>/finish": races.Finish.as_view(),
    "races/<str:race_id>/rematch": races.Rematch.as_view(),
    "races/<str:race_id>/game": play.OwnGame.as_view(),
    "races/<str:race_id>/boards/<str:user_id>": play.OpenBoard.as_view(),
    "races/<str:race_id>/moves": play.Moves.as_view(),
    "races/<str:race_id>/replay": replays.RaceReplay.as_view(),
    "races/<str:race_id>/replay/boards/<int:player>": replays.ReplayBoards.as_view(),
    "races/<str:race_id>/analysis": solver.Analysis.as_view(),
    "races/<str:race_id>/analysis/boards": solver.LineBoards.as_view(),
    "races/<str:race_id>/bots": solver.Bots.as_view(),
    "races/<str:race_id>/hint": solver.Hint.as_view(),
    "replays/verify": replays.Verify.as_view(),
    "keys": replays.Keys.as_view(),
    "queue": queue.Queue.as_view(),
    "leaderboard": ratings.Leaderboard.as_view(),
    "ghosts": ghosts.Ghosts.as_view(),
    "races/<str:race_id>/ghost": ghosts.RaceGhost.as_view(),
    "daily": daily.Daily.as_view(),
    "series": series.NewSeries.as_view(),
    "series/<str:series_id>": series.SeriesDetail.as_view(),
    "series/<str:series_id>/standings.csv": series.Standings.as_view(),
    "series/<str:series_id>/join": series.Join.as_view(),
    "series/<str:series_id>/leave": series.Leave.as_view(),
    "series/<str:series_id>/admit": series.Admit.as_view(),
    "series/<str:series_id>/void": series.Void.as_view(),
    "series/<str:series_id>/stop": series.Stop.as_view(),
}

urlpatterns: list[URLPattern] = [
    path(f"api/v1/{route}{slash}", view) for route, view in ROUTES.items() for slash in ("", "/")
]
_document = csrf_exempt(schemas.document)
urlpatterns += [
    re_path(r"^api/v1/(?P<name>openapi|asyncapi)\.json/?$", _document),
    re_path(r"^api/(?P<name>docs)/?$", _document),
]

websocket_urlpatterns = [
    re_path(r"^ws/v1/races/(?P<race_id>[^/]+)/?$", RaceConsumer.as_asgi()),
    # Any other address is refused as a race that does not exist.
    re_path(r"", RaceConsumer.as_asgi(), {"race_id": ""}),
]
