from api.common.routing import routes

from . import views

urlpatterns = routes(
    "ratings",
    {"users/<str:user_id>/ratings": views.RatingHistory, "leaderboard": views.Leaderboard},
)
