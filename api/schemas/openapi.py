"""The OpenAPI document, which drf-spectacular builds from the views, with errors and examples."""

from collections import defaultdict
from functools import cache
from typing import Any

import orjson
from django.utils import translation
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.generators import SchemaGenerator

from api.common import ignored, problems
from api.common.routing import IDEMPOTENCY_KEY
from api.common.shapes import Shape
from games.engine.views import Json

from .refusals import REFUSALS

_IGNORED_FIELDS = f"#/components/headers/{ignored.HEADER}"
_FIRST_TAGS = ["users", "account", "deals", "races", "play", "replays"]  # what any client needs
_PATH_PARAMETERS = {
    "player": "A player's index in the replay, from 0.",
    "number": "A night's, from 1.",
}


@cache
def openapi() -> Json:
    """Return the document, in English whoever asks for it first."""
    with translation.override("en"):
        schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
        return dict(orjson.loads(orjson.dumps(schema, default=str)))  # resolves lazy texts


def shape_examples(base: type[Shape] = Shape) -> Json:
    """Return the example of each serializer that defines one, by class name."""
    found = {base.__name__: base.example} if "example" in vars(base) else {}
    for shape in base.__subclasses__():
        found |= shape_examples(shape)
    return dict(orjson.loads(orjson.dumps(found)))


def add_errors_and_examples(result: Json, **context: Any) -> Json:
    components = result["components"]
    components["schemas"]["Problem"] = _problem_schema()
    components["headers"] = {
        ignored.HEADER: {
            "description": f"The first {ignored.MAX_NAMES} fields and query parameters that had "
            "no effect, percent-encoded, with commas between.",
            "schema": {"type": "string"},
        }
    }
    components["examples"] = {
        code: {"value": problems.problem(each)} for code, each in REFUSALS.items()
    }
    for name, example in shape_examples().items():
        if name in components["schemas"]:
            components["schemas"][name]["examples"] = [example]
    result["paths"] = dict(sorted(result["paths"].items(), key=_reading_order))
    for path, operations in result["paths"].items():
        for method, operation in operations.items():
            for status, response in operation["responses"].items():
                if status.startswith("2"):
                    response["headers"] = {ignored.HEADER: {"$ref": _IGNORED_FIELDS}}
            _add_errors(operation, _shared_codes(path, method, operation))
            for parameter in operation.get("parameters", []):
                if parameter["in"] == "path":
                    parameter["description"] = _PATH_PARAMETERS.get(parameter["name"], "An id.")
    return result


def _reading_order(path_and_operations: tuple[str, Json]) -> int:
    [tag] = next(iter(path_and_operations[1].values()))["tags"]
    return _FIRST_TAGS.index(tag) if tag in _FIRST_TAGS else len(_FIRST_TAGS)


def _shared_codes(path: str, method: str, operation: Json) -> list[str]:
    reads_token = any(operation.get("security", []))
    has_key = any(each["name"] == IDEMPOTENCY_KEY.name for each in operation.get("parameters", []))
    applies = {
        "invalid": True,
        "unauthenticated": True,  # on a site that is by invitation, even with no token to read
        "forbidden": reads_token and method != "get",
        "not_found": "{" in path,
        "too_large": method != "get",
        "idempotency_conflict": has_key,
        "unavailable": True,
    }
    return [code for code, does in applies.items() if does]


def _add_errors(operation: Json, shared: list[str]) -> None:
    codes = [code for code in REFUSALS if code in (*operation["x-error-codes"], *shared)]
    assert set(operation["x-error-codes"]) <= set(codes), "a view names a code that does not exist"
    operation["x-error-codes"] = codes
    by_status = defaultdict(list)
    for code in codes:
        by_status[REFUSALS[code].status].append(code)
    for status, group in by_status.items():
        examples = {code: {"$ref": f"#/components/examples/{code}"} for code in group}
        content = {"schema": {"$ref": "#/components/schemas/Problem"}, "examples": examples}
        response: Json = {
            "description": ", ".join(group),
            "content": {problems.CONTENT_TYPE: content},
        }
        if "retry_after" in REFUSALS[group[0]].fields:
            header = {
                "description": "Seconds to wait.",
                "required": True,
                "schema": {"type": "integer"},
            }
            response["headers"] = {"Retry-After": header}
        operation["responses"][str(status)] = response


def _problem_schema() -> Json:
    messages = {"type": "array", "items": {"type": "string"}}
    return {
        "type": "object",
        "description": "An RFC 9457 problem document.",
        "required": ["status", "title", "code", "detail"],
        "properties": {
            "status": {"type": "integer"},
            "title": {"type": "string"},
            "code": {"type": "string", "enum": list(REFUSALS), "description": "More may be added."},
            "detail": {"type": "string", "description": "Fit to show to a player."},
            "errors": {
                "type": "object",
                "additionalProperties": messages,
                "description": "With `invalid`: by field.",
            },
            "hint": {"type": "string", "description": "For the program's author."},
            "game_seq": {"type": "integer", "description": "With `seq_conflict`."},
            "retry_after": {"type": "integer", "description": "Seconds to wait."},
        },
    }


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "api.common.authentication.BearerAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> Json:
        return {
            "type": "http",
            "scheme": "bearer",
            "description": "From the site's Settings page, or from `POST /guests` or `/tokens`.",
        }
