from django.urls import path

from api.common.routing import routes

from . import endpoints, views

api_urlpatterns = [
    *routes(
        "apps",
        {
            "me/apps": views.Apps,
            "me/apps/<str:client_id>": views.AppDetail,
            "me/allowed-apps": views.AllowedApps,
            "me/allowed-apps/<str:client_id>": views.AllowedAppDetail,
        },
    ),
]
urlpatterns = [
    path(".well-known/oauth-authorization-server", endpoints.metadata),
    path("oauth/token", endpoints.token, name="oauth-token"),
    path("oauth/revoke", endpoints.revoke, name="oauth-revoke"),
]
