from api.common.routing import routes

from . import views

api_urlpatterns = routes(
    "ghosts", {"ghosts": views.Ghosts, "races/<str:race_id>/ghost": views.RaceGhost}
)
