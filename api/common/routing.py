"""Helpers that mount a feature's views under /api/v1 and describe them for the OpenAPI schema."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, TypeVar, cast

from django.urls import URLPattern, path
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework.request import Request
from rest_framework.views import APIView

from games.infra.addresses import client_address
from games.infra.limits.windows import Window

from . import ignored
from .idempotency import MAX_KEY_LENGTH


def routes(tag: str, views: dict[str, type[APIView]]) -> list[URLPattern]:
    """Return a URL pattern for each view. `tag` is their section of the schema."""
    return [path(route, extend_schema(tags=[tag])(view).as_view()) for route, view in views.items()]


F = TypeVar("F", bound=Callable[..., Any])
NDJSON = "application/x-ndjson"
CURSOR = OpenApiParameter("cursor", description="From the `next` link of the page before.")
IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    {"type": "string", "maxLength": MAX_KEY_LENGTH},
    OpenApiParameter.HEADER,
    description="Send the same key again within 24 hours to get the same answer.",
)


def route(
    name: str,
    answer: Any = None,
    *,
    status: int = 200,
    body: Any = None,
    refusals: str = "",
    parameters: Sequence[OpenApiParameter] = (),
    also: dict[Any, Any] | None = None,
    limit: Window | None = None,
) -> Callable[[F], F]:
    """Decorate a view method with its OpenAPI description. Its docstring becomes the summary.

    `name` is the operation id, `answer` is the response's serializer, and `also` adds other
    responses. `refusals` lists the route's own error codes. `limit` is a rate limit by address.
    Request fields that are not in `body` or `parameters` are reported in the Ignored-Fields header.
    """

    def describe(method: F) -> F:
        summary, _, details = (method.__doc__ or "").partition("\n\n")
        responses = {status: OpenApiResponse(answer, "Done.")} if answer or not also else {}
        query = [each.name for each in parameters if each.location == OpenApiParameter.QUERY]
        return extend_schema(
            operation_id=name,
            summary=summary,
            description=" ".join(details.split()) or summary,
            request=body,
            parameters=parameters,
            responses=responses | (also or {}),
            extensions={"x-error-codes": refusals.split() + ["rate_limited"] * bool(limit)},
        )(cast(F, ignored.with_ignored_fields_header(_limited(method, limit), body, query)))

    return describe


def _limited(method: ignored.View, limit: Window | None) -> ignored.View:
    if limit is None:
        return method

    @wraps(method)
    def answer(view: object, request: Request, **arguments: Any) -> Any:
        limit.spend(client_address(request))
        return method(view, request, **arguments)

    return answer
