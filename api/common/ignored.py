"""The Ignored-Fields header, which lists the request's fields that had no effect."""

from collections.abc import Callable, Collection
from functools import wraps
from typing import Any
from urllib.parse import quote

from django.http import HttpResponseBase
from rest_framework.request import Request

from .shapes import Body

HEADER = "Ignored-Fields"
MAX_NAMES = 20
_MAX_NAME_LENGTH = 100  # once it is percent-encoded

View = Callable[..., HttpResponseBase]


def with_ignored_fields_header(method: View, body: Any, query: Collection[str]) -> View:
    """Wrap a view method so that its responses list any fields not in `body` or `query`."""
    shape = body or Body
    reads_json = method.__name__ in ("post", "patch") and issubclass(shape, Body)

    @wraps(method)
    def answer(view: object, request: Request, **arguments: Any) -> HttpResponseBase:
        response = method(view, request, **arguments)
        names = shape.ignored_in(dict(request.data)) if reads_json else []
        names += [name for name in request.query_params if name not in query]
        if names:
            response[HEADER] = ", ".join(map(_encoded, names[:MAX_NAMES]))
        return response

    return answer


def _encoded(name: str) -> str:
    """Percent-encode and shorten a field's name, so that it is safe in a header."""
    encoded = ""
    for char in name:
        piece = quote(char, safe="", errors="replace")
        if len(encoded + piece) > _MAX_NAME_LENGTH:
            break
        encoded += piece
    return encoded or '""'
