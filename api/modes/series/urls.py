from api.common.routing import routes

from . import views

api_urlpatterns = routes(
    "series",
    {
        "series": views.OwnSeries,
        "series/<str:series_id>": views.SeriesDetail,
        "series/<str:series_id>/standings.csv": views.Standings,
        "series/<str:series_id>/event.ics": views.SeriesCalendar,
        "series/<str:series_id>/join": views.JoinSeries,
        "series/<str:series_id>/leave": views.LeaveSeries,
        "series/<str:series_id>/admit": views.Admit,
        "series/<str:series_id>/void": views.Void,
        "series/<str:series_id>/host": views.TakeOver,
        "series/<str:series_id>/stop": views.Stop,
    },
)
