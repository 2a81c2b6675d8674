from api.common.routing import routes

from . import views

api_urlpatterns = routes(
    "ratings",
    {"users/<str:user_id>/ratings": views.RatingHistory, "leaderboard": views.Leaderboard},
)
