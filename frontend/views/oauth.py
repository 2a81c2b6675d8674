"""The OAuth consent page."""

from authlib.oauth2 import OAuth2Error
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from frontend.middleware import with_csp
from games.oauth.protocol import server
from games.oauth.redirects import destination_of

from .base import live_page, signed_in_user


@require_http_methods(["GET", "POST"])
@live_page
def authorize(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    try:
        grant = server.get_consent_grant(request, user)
    except OAuth2Error as error:
        return _refuse(request, error)
    if user is None:
        return redirect_to_login(request.get_full_path())
    if request.method == "POST":
        # Deny if the visitor has signed in as someone else since the page was shown.
        allows = request.POST.get("allow") == user.id
        return server.create_authorization_response(request, user if allows else None, grant)
    context = {
        "app": grant.client.app,
        "plays": "play" in (grant.request.scope or "").split(),
        "destination": destination_of(grant.redirect_uri or ""),
    }
    return allow_redirect_to_app(render(request, "frontend/authorize.html", context))


def allow_redirect_to_app(page: HttpResponse) -> HttpResponse:
    """Drop the CSP's `form-action`, which browsers also apply to redirects after a form."""
    return with_csp(page, {"form-action": None})


def _refuse(request: HttpRequest, error: OAuth2Error) -> HttpResponse:
    """Redirect to the app with an OAuth error, or show an error page.

    Anonymous visitors get a link and not a redirect, so that this is not an open redirector.
    """
    for_the_app = server.handle_error_response(request, error)
    if error.redirect_uri and signed_in_user(request):
        return for_the_app
    context = {
        "code": error.error,
        "description": error.get_error_description(),
        "way_back": for_the_app.get("Location"),
        "destination": destination_of(error.redirect_uri or ""),
    }
    return render(request, "frontend/authorize_refused.html", context, status=400)
