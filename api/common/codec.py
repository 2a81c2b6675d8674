"""DRF classes that always parse and render JSON, whatever the request's headers say."""

import json
from collections.abc import Iterable, Mapping
from typing import IO, Any

from django.utils.translation import gettext
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from games.engine.views import Json
from games.errors import Invalid
from games.infra.lazy_json import encode


def read_object(data: bytes | str) -> Json:
    # This avoids orjson, which would round a long integer seed to a float.
    try:
        value = json.loads(data)
    except RecursionError:
        raise Invalid({"body": [gettext("The JSON is nested too deeply.")]}) from None
    except ValueError as error:
        raise Invalid(
            {"body": [gettext("This is not valid JSON: %(error)s.") % {"error": error}]}
        ) from None
    if not isinstance(value, dict):
        raise Invalid({"body": [gettext("Send a JSON object.")]})
    return value


class Parser(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Json:
        body = stream.read()
        return read_object(body) if body.strip() else {}


class Renderer(BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(
        self,
        data: Any,
        accepted_media_type: str | None = None,
        renderer_context: Mapping[str, Any] | None = None,
    ) -> bytes:
        return b"" if data is None else encode(data)


class IgnoreContentHeaders(BaseContentNegotiation):
    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser:
        return next(iter(parsers))

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type
