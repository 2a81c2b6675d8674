"""Cursor pagination for REST: reading the `cursor` parameter, and building the `next` link."""

from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from games.engine.views import Json
from games.infra.paging import Cursor, Page


def read_cursor(request: Request) -> Cursor | None:
    return Cursor.parse(request.query_params.get("cursor"))


def listed(request: Request, page: Page[Json]) -> Json:
    url = page.next and replace_query_param(request.build_absolute_uri(), "cursor", str(page.next))
    return {"results": page.rows, "next": url}
