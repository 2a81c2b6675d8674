"""A list's place in the `cursor` parameter."""

import re

from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from games import clock
from games.errors import Invalid
from games.models.base import ID_PATTERN
from games.selectors.listings import Cursor

PAGE_SIZE = 20

_CURSOR = re.compile(rf"([0-9]{{1,14}})\.({ID_PATTERN})")


def read_cursor(request: Request) -> Cursor | None:
    text = request.query_params.get("cursor")
    if not text:
        return None
    if match := _CURSOR.fullmatch(text):
        return Cursor(clock.to_datetime(int(match[1])), match[2])
    raise Invalid({"cursor": ["Follow the 'next' link of the page before, unchanged."]})


def next_url(request: Request, cursor: Cursor | None) -> str | None:
    if cursor is None:
        return None
    text = f"{clock.to_ms(cursor.created_at)}.{cursor.id}"
    return replace_query_param(request.build_absolute_uri(), "cursor", text)
