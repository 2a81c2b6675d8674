from api.common.routing import routes

from . import views

api_urlpatterns = [
    *routes(
        "profiles",
        {
            "users/<str:user_id>/profile": views.Profile,
            "users/<str:user_id>/opponents": views.Opponents,
        },
    ),
    *routes("users", {"users/<str:user_id>/races": views.FinishedRaces}),
    *routes("account", {"me/export": views.Export}),
]
