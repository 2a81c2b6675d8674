"""The OAuth protocol's endpoints, which take forms and return OAuth errors as its RFCs require."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from api.common.problems import problem_response
from games.errors import Refusal
from games.infra.addresses import client_address, site_origin
from games.infra.db_errors import OUTAGE_ERRORS, report_outage
from games.infra.limits import windows
from games.invitations.access import open_to_strangers
from games.oauth import protocol

View = Callable[[HttpRequest], HttpResponse]

_FORMS = ("application/x-www-form-urlencoded", "multipart/form-data")


@open_to_strangers
@require_safe
def metadata(request: HttpRequest) -> HttpResponse:
    """Return the authorization server's metadata (RFC 8414)."""
    origin = site_origin(request)
    return JsonResponse(
        {
            "issuer": origin,
            "authorization_endpoint": origin + reverse("oauth-authorize"),
            "token_endpoint": origin + reverse("oauth-token"),
            "revocation_endpoint": origin + reverse("oauth-revoke"),
            "service_documentation": f"{origin}/api/docs",
            "scopes_supported": protocol.server.scopes_supported,
            "response_types_supported": ["code"],
            "response_modes_supported": ["query"],
            "grant_types_supported": ["authorization_code", "refresh_token"],
            "code_challenge_methods_supported": protocol.S256Only.SUPPORTED_CODE_CHALLENGE_METHOD,
            "token_endpoint_auth_methods_supported": protocol.AUTH_METHODS,
            "revocation_endpoint_auth_methods_supported": protocol.AUTH_METHODS,
        }
    )


def _form_endpoint(view: View) -> View:
    @csrf_exempt
    @require_POST
    @sensitive_post_parameters()
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        if request.content_type not in _FORMS:
            error = {"error": "invalid_request", "error_description": f"Send {_FORMS[0]}."}
            return JsonResponse(error, status=400)
        try:
            windows.OAUTH_CALLS.spend(client_address(request))
            return view(request)
        except (Refusal, *OUTAGE_ERRORS) as fault:
            return problem_response(fault if isinstance(fault, Refusal) else report_outage(fault))

    return guarded


@open_to_strangers
@_form_endpoint
def token(request: HttpRequest) -> HttpResponse:
    return protocol.server.create_token_response(request)


@open_to_strangers
@_form_endpoint
def revoke(request: HttpRequest) -> HttpResponse:
    return protocol.server.create_endpoint_response(protocol.Revocation.ENDPOINT_NAME, request)
