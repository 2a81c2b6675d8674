from typing import Any

from django.contrib import admin
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver, include, path
from django.utils import translation
from django.utils.translation import gettext

from frontend.views.errors import refusals_as_pages
from games.admin.password import ChangePasswordView
from games.errors import Invalid, NotFound, ServerFault
from games.infra.discovery import discover
from games.infra.limits import lanes
from games.infra.limits.lanes import in_lane
from games.invitations.access import open_to_strangers

from .refusals import refusal_response

_features = discover("urls")


def _gather(name: str) -> list[URLPattern | URLResolver]:
    return [pattern for feature in _features for pattern in getattr(feature, name, [])]


def _password_page(view: Any) -> Any:
    """Wrap an admin view that checks a password, to limit how many POSTs run at once.

    A refusal, such as a rate limit, is rendered as an error page.
    """
    return in_lane(lanes.PASSWORDS, "POST")(refusals_as_pages(view))


urlpatterns = [
    path("api/v1/", include(_gather("api_urlpatterns"))),
    *_gather("urlpatterns"),
    path("admin/login/", open_to_strangers(_password_page(admin.site.login))),
    path(
        "admin/password_change/",
        _password_page(admin.site.admin_view(ChangePasswordView.as_view())),
    ),
    path("admin/", admin.site.urls),
]


def handler400(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not hasattr(request, "LANGUAGE_CODE"):  # It was refused before the locale middleware ran.
        translation.activate(translation.get_language_from_request(request))
    cause = gettext("The request is malformed.")
    if isinstance(exception, DisallowedHost):
        cause = gettext(
            "This server does not answer to that name. See DUCHESS_ALLOWED_HOSTS in its docs."
        )
    return refusal_response(request, Invalid({"body": [cause]}))


def handler404(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal_response(request, NotFound())


def handler500(request: HttpRequest) -> HttpResponse:
    return refusal_response(request, ServerFault())
