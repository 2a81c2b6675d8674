"""Converting every error to an RFC 9457 problem document."""

from http import HTTPStatus
from typing import Any

import orjson
from django.core.exceptions import BadRequest, SuspiciousOperation
from django.http import HttpResponse
from django.utils.translation import gettext, gettext_lazy
from rest_framework import exceptions

from games import errors
from games.engine.views import Json
from games.infra.csrf import csrf_refusal
from games.infra.db_errors import OUTAGE_ERRORS, report_outage

CONTENT_TYPE = "application/problem+json"
TOKEN_HINT = gettext_lazy(
    "POST /api/v1/guests gives a token to send as 'Authorization: Bearer TOKEN'."
)

# These are listed here because `HTTPStatus.phrase` differs between versions of Python.
_TITLES = {
    400: "Bad Request",
    401: "Unauthorized",
    403: "Forbidden",
    404: "Not Found",
    405: "Method Not Allowed",
    408: "Request Timeout",
    409: "Conflict",
    413: "Request Entity Too Large",
    422: "Unprocessable Entity",
    429: "Too Many Requests",
    500: "Internal Server Error",
    503: "Service Unavailable",
}


def problem(refusal: errors.Refusal) -> Json:
    return {
        "status": refusal.status,
        "title": _TITLES[refusal.status],
        "code": refusal.code,
        "detail": str(refusal.detail),
        **refusal.fields,
    }


def problem_response(refusal: errors.Refusal) -> HttpResponse:
    body = orjson.dumps(problem(refusal))
    response = HttpResponse(body, CONTENT_TYPE, refusal.status, headers=refusal.headers)
    if refusal.status == HTTPStatus.UNAUTHORIZED:
        response["WWW-Authenticate"] = "Bearer"
    return response


def as_refusal(error: Exception) -> errors.Refusal | None:
    """Convert an exception to a `Refusal`, or return None if it is an unexpected server error."""
    match error:
        case errors.Refusal():
            return error
        case exceptions.ValidationError(detail=dict(fields)):
            return errors.Invalid({str(name): _messages(found) for name, found in fields.items()})
        case exceptions.NotAuthenticated() | exceptions.AuthenticationFailed():
            return errors.Unauthenticated(hint=str(TOKEN_HINT))
        case exceptions.PermissionDenied() if str(error.detail).startswith("CSRF Failed"):
            return csrf_refusal(str(error.detail))
        case exceptions.PermissionDenied():
            return errors.Forbidden(str(error.detail))
        case exceptions.MethodNotAllowed():
            advice = gettext("See the Allow header.")
            return errors.MethodNotAllowed(f"{error.detail} {advice}")
        case SuspiciousOperation() | BadRequest():
            return errors.Invalid({"request": [str(error)]})
    return report_outage(error) if isinstance(error, OUTAGE_ERRORS) else None


def handle_exception(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    refusal = as_refusal(error)
    return None if refusal is None else problem_response(refusal)


def _messages(found: Any) -> list[str]:
    if isinstance(found, dict):
        return [f"{key}: {text}" for key, inner in found.items() for text in _messages(inner)]
    if isinstance(found, list):
        return [text for inner in found for text in _messages(inner)]
    return [str(found)]
