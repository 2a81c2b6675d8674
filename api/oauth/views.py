from django.http import HttpResponse
from rest_framework.request import Request
from rest_framework.response import Response

from api.common import cursors
from api.common.idempotency import idempotently
from api.common.routing import CURSOR, IDEMPOTENCY_KEY, route
from api.common.views import AccountView, caller
from games.infra.paging import newest
from games.oauth import services
from games.oauth.selectors import allowed_app_view, allowed_apps, app_view

from . import requests, responses


class Apps(AccountView):
    @route("listApps", responses.AppList, parameters=[CURSOR], refusals="forbidden")
    def get(self, request: Request) -> Response:
        """List the apps that you own."""
        rows = caller(request).apps.all()
        page = newest(rows, [rows], cursors.read_cursor(request))
        return Response(cursors.listed(request, page.viewed(app_view)))

    @route(
        "createApp",
        responses.App,
        status=201,
        body=requests.NewApp,
        parameters=[IDEMPOTENCY_KEY],
        refusals="rate_limited",
    )
    def post(self, request: Request) -> HttpResponse:
        """Register an app that signs users in with OAuth.

        Guests cannot do this. `/.well-known/oauth-authorization-server` lists the OAuth endpoints.
        """
        owner, body = caller(request), requests.NewApp.read(request.data)
        return idempotently(
            request, owner, lambda: Response(app_view(services.create_app(owner, **body)), 201)
        )


class AppDetail(AccountView):
    @route("deleteApp", status=204)
    def delete(self, request: Request, client_id: str) -> Response:
        """Delete an app of yours, which signs all its users out of it."""
        services.delete_app(caller(request), client_id)
        return Response(status=204)


class AllowedApps(AccountView):
    @route("listAllowedApps", responses.AllowedAppList, parameters=[CURSOR], refusals="forbidden")
    def get(self, request: Request) -> Response:
        """List the apps that you have allowed to act for you."""
        user = caller(request)
        rows = allowed_apps(user)
        page = newest(rows, [rows], cursors.read_cursor(request))
        return Response(
            cursors.listed(request, page.viewed(lambda app: allowed_app_view(app, user)))
        )


class AllowedAppDetail(AccountView):
    @route("revokeApp", status=204)
    def delete(self, request: Request, client_id: str) -> Response:
        """Revoke all of an app's tokens for you, and close their sockets."""
        services.withdraw(caller(request), client_id)
        return Response(status=204)
