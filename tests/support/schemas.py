"""Validating responses and socket messages against the published schemas."""

import re
from functools import cache

import jsonschema_rs

from .contracts import published


def _closed(schema):
    """Return a copy of a schema that forbids undeclared keys, so that tests catch leaked fields."""
    if isinstance(schema, list):
        return list(map(_closed, schema))
    if not isinstance(schema, dict):
        return schema
    closing = (
        {"additionalProperties": False}
        if schema.get("type") == "object" and "properties" in schema
        else {}
    )
    return closing | {key: _closed(each) for key, each in schema.items()}


@cache
def _validator(document, pointer):
    components = _closed(published(f"schemas/{document}.json")["components"])
    return jsonschema_rs.Draft202012Validator({"$ref": pointer, "components": components})


def check_message(message, name=None):
    pointer = f"#/components/messages/{name or message['type']}/payload"
    _validator("asyncapi", pointer).validate(message)


def check_object(name, value):
    _validator("openapi", f"#/components/schemas/{name}").validate(value)


@cache
def _routes():
    paths = published("schemas/openapi.json")["paths"]
    return [
        (re.compile(re.sub(r"\{\w+\}", "[^/]+", path) + "/?"), each) for path, each in paths.items()
    ]


def route_of(method, path):
    return next(
        (each.get(method.lower()) for route, each in _routes() if route.fullmatch(path)), None
    )


def check_response(response):
    """Assert that a response's status, error code and body match the OpenAPI schema."""
    operation = route_of(response.request.method, response.request.url.path)
    if operation is None:
        return
    content = operation["responses"][str(response.status_code)].get("content", {})
    if (kind := response.headers.get("Content-Type")) in content and kind.endswith(
        ("/json", "+json")
    ):
        check_object(content[kind]["schema"]["$ref"].rpartition("/")[2], response.json())
    if response.is_error:
        assert response.json()["code"] in operation["x-error-codes"]
