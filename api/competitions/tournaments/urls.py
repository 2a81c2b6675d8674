from api.common.routing import routes

from . import views

api_urlpatterns = routes(
    "tournaments",
    {
        "tournaments": views.Tournaments,
        "tournaments/<str:tournament_id>": views.TournamentDetail,
        "tournaments/<str:tournament_id>/entry": views.Entry,
        "tournaments/<str:tournament_id>/join": views.JoinTournament,
        "tournaments/<str:tournament_id>/leave": views.LeaveTournament,
        "tournaments/<str:tournament_id>/start": views.StartTournament,
        "tournaments/<str:tournament_id>/stop": views.StopTournament,
        "tournaments/<str:tournament_id>/bundle": views.TournamentBundle,
    },
)
