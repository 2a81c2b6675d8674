from api.common.routing import routes

from . import views

api_urlpatterns = routes(
    "seasons",
    {
        "clubs/<str:club_id>/seasons": views.Seasons,
        "seasons/<str:season_id>": views.SeasonDetail,
        "seasons/<str:season_id>/nights/<int:number>": views.ChangeNight,
        "seasons/<str:season_id>/nights/<int:number>/open": views.OpenNight,
        "seasons/<str:season_id>/stop": views.StopSeason,
        "seasons/<str:season_id>/standings.csv": views.SeasonStandings,
        "seasons/<str:season_id>/calendar.ics": views.SeasonCalendar,
        "seasons/<str:season_id>/bundle": views.SeasonBundle,
    },
)
