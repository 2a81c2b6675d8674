from django.urls import path

from api.common.routing import routes

from . import endpoints, views

urlpatterns = [
    *routes(
        "apps",
        {
            "me/apps": views.Apps,
            "me/apps/<str:client_id>": views.AppDetail,
            "me/allowed-apps": views.AllowedApps,
            "me/allowed-apps/<str:client_id>": views.AllowedAppDetail,
        },
    ),
    path(".well-known/oauth-authorization-server", endpoints.metadata),
    path("oauth/token", endpoints.token, name="oauth-token"),
    path("oauth/revoke", endpoints.revoke, name="oauth-revoke"),
]
