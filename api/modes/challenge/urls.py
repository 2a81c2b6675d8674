from api.common.routing import routes

from . import views

api_urlpatterns = routes(
    "challenges",
    {
        "challenges": views.Challenges,
        "challenges/<str:challenge_id>": views.ChallengeDetail,
        "challenges/<str:challenge_id>/accept": views.Accept,
        "challenges/<str:challenge_id>/decline": views.Decline,
        "challenges/<str:challenge_id>/withdraw": views.Withdraw,
    },
)
