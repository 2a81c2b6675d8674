"""The Ignored-Fields header. What a request says in vain is no error, but its sender is told."""

from collections.abc import Callable, Collection
from functools import wraps
from typing import Any
from urllib.parse import quote

from django.http import HttpResponseBase
from rest_framework.request import Request

from .shapes import Body

HEADER = "Ignored-Fields"
MOST_NAMES = 20
_LONGEST_NAME = 100  # once it is percent-encoded

View = Callable[..., HttpResponseBase]


def naming_ignored_fields(method: View, body: Any, query: Collection[str]) -> View:
    """Add the header to a view method's answers. `body` and `query` are all that it reads."""
    shape = body or Body
    reads_json = method.__name__ in ("post", "patch") and issubclass(shape, Body)

    @wraps(method)
    def answer(view: object, request: Request, **arguments: Any) -> HttpResponseBase:
        response = method(view, request, **arguments)
        names = shape.ignored_in(dict(request.data)) if reads_json else []
        names += [name for name in request.query_params if name not in query]
        if names:
            response[HEADER] = ", ".join(map(_encoded, names[:MOST_NAMES]))
        return response

    return answer


def _encoded(name: str) -> str:
    """Percent-encode and shorten a field's name, which may hold what a header cannot."""
    encoded = ""
    for char in name:
        piece = quote(char, safe="", errors="replace")
        if len(encoded + piece) > _LONGEST_NAME:
            break
        encoded += piece
    return encoded or '""'
