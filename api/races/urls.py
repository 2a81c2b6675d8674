from api.common.routing import routes

from . import play, views

api_urlpatterns = [
    *routes(
        "races",
        {
            "races": views.Races,
            "races/<str:race_id>": views.RaceDetail,
            "races/<str:race_id>/event.ics": views.RaceCalendar,
            "races/<str:race_id>/join": views.Join,
            "races/<str:race_id>/leave": views.Leave,
            "races/<str:race_id>/ready": views.Ready,
            "races/<str:race_id>/start": views.Start,
            "races/<str:race_id>/finish": views.Finish,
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
]
