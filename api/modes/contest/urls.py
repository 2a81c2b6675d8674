from api.common.routing import routes

from . import views

api_urlpatterns = routes(
    "contests",
    {
        "contests": views.Contests,
        "contests/<str:contest_id>": views.ContestDetail,
        "contests/<str:contest_id>/enter": views.Enter,
        "contests/<str:contest_id>/runs": views.Runs,
        "contests/<str:contest_id>/replay": views.ContestReplay,
    },
)
