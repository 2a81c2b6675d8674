from django.urls import re_path
from django.views.decorators.csrf import csrf_exempt

from api.common.routing import routes
from api.modes.daily import views as daily
from api.modes.ghost import views as ghosts
from api.modes.quick import views as queue
from api.modes.series import views as series

from .accounts import me as account
from .accounts import views as users
from .analysis import views as solver
from .deals import views as deals
from .live.consumer import RaceConsumer
from .profiles import views as profiles
from .races import play
from .races import views as races
from .ratings import views as ratings
from .replays import views as replays
from .schemas import views as schemas

urlpatterns = [
    *routes(
        "users",
        {
            "guests": users.Guests,
            "users": users.Users,
            "users/<str:user_id>": users.UserDetail,
            "users/<str:user_id>/races": users.FinishedRaces,
            "tokens": users.SignIn,
        },
    ),
    *routes(
        "profiles",
        {
            "users/<str:user_id>/profile": profiles.Profile,
            "users/<str:user_id>/opponents": profiles.Opponents,
        },
    ),
    *routes(
        "ratings",
        {"users/<str:user_id>/ratings": ratings.RatingHistory, "leaderboard": ratings.Leaderboard},
    ),
    *routes(
        "account",
        {
            "me": account.Me,
            "me/tokens": account.Tokens,
            "me/tokens/<str:token_id>": account.TokenDetail,
            "me/password": account.Password,
            "me/export": account.Export,
            "me/delete": account.Deletion,
        },
    ),
    *routes("deals", {"deals": deals.Deals, "deals/<str:deal_id>": deals.DealDetail}),
    *routes(
        "races",
        {
            "races": races.Races,
            "races/<str:race_id>": races.RaceDetail,
            "races/<str:race_id>/join": races.Join,
            "races/<str:race_id>/leave": races.Leave,
            "races/<str:race_id>/ready": races.Ready,
            "races/<str:race_id>/start": races.Start,
            "races/<str:race_id>/finish": races.Finish,
            "races/<str:race_id>/rematch": races.Rematch,
        },
    ),
    *routes(
        "play",
        {
            "races/<str:race_id>/game": play.OwnGame,
            "races/<str:race_id>/boards/<str:user_id>": play.OpenBoard,
            "races/<str:race_id>/moves": play.Moves,
        },
    ),
    *routes(
        "replays",
        {
            "races/<str:race_id>/replay": replays.RaceReplay,
            "races/<str:race_id>/replay/boards/<int:player>": replays.ReplayBoards,
            "replays/verify": replays.Verify,
            "keys": replays.Keys,
        },
    ),
    *routes(
        "solver",
        {
            "races/<str:race_id>/analysis": solver.Analysis,
            "races/<str:race_id>/analysis/boards": solver.LineBoards,
            "races/<str:race_id>/bots": solver.Bots,
            "races/<str:race_id>/hint": solver.Hint,
        },
    ),
    *routes("queue", {"queue": queue.Queue}),
    *routes("ghosts", {"ghosts": ghosts.Ghosts, "races/<str:race_id>/ghost": ghosts.RaceGhost}),
    *routes("daily", {"daily": daily.Daily}),
    *routes(
        "series",
        {
            "series": series.NewSeries,
            "series/<str:series_id>": series.SeriesDetail,
            "series/<str:series_id>/standings.csv": series.Standings,
            "series/<str:series_id>/join": series.Join,
            "series/<str:series_id>/leave": series.Leave,
            "series/<str:series_id>/admit": series.Admit,
            "series/<str:series_id>/void": series.Void,
            "series/<str:series_id>/stop": series.Stop,
        },
    ),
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
