from api.common.routing import routes

from . import views

api_urlpatterns = routes(
    "solver",
    {
        "races/<str:race_id>/analysis": views.Analysis,
        "races/<str:race_id>/analysis/boards": views.LineBoards,
        "races/<str:race_id>/hint": views.Hint,
    },
)
