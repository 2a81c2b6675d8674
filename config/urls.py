from django.contrib import admin
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.urls import path

from api.common.problems import problem_response
from api.operations.health import healthz
from api.operations.metrics import metrics
from api.urls import urlpatterns as api_routes
from frontend.urls import urlpatterns as pages
from frontend.views.errors import error_page, refusals_as_pages
from games.admin.password import ChangePasswordView
from games.errors import Invalid, NotFound, Refusal, ServerFault

from .resolver import IndexedRoutes

urlpatterns = [
    IndexedRoutes([*api_routes, *pages, path("healthz", healthz), path("metrics", metrics)]),
    path("admin/login/", refusals_as_pages(admin.site.login)),  # it may be rate-limited
    path(
        "admin/password_change/",
        refusals_as_pages(admin.site.admin_view(ChangePasswordView.as_view())),  # type: ignore[arg-type]
    ),
    path("admin/", admin.site.urls),
]


def _answer(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    is_api = f"{request.path}/".startswith("/api/")
    return problem_response(refusal) if is_api else error_page(refusal)


def handler400(request: HttpRequest, exception: Exception) -> HttpResponse:
    cause = "The request is malformed."
    if isinstance(exception, DisallowedHost):
        cause = "This server does not answer to that name. See DUCHESS_ALLOWED_HOSTS in its docs."
    return _answer(request, Invalid({"body": [cause]}))


def handler404(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _answer(request, NotFound())


def handler500(request: HttpRequest) -> HttpResponse:
    return _answer(request, ServerFault())
