"""The context for /api/docs, which adds the sockets and error codes to Swagger UI."""

import json
import re
from typing import Any

from games.engine.views import Json


def reference(rest: Json, socket: Json) -> Json:
    return {
        "introduction": rest["info"]["description"],
        "sockets": [_socket(socket, name) for name in socket["channels"]],
        "errors": [example["value"] for example in rest["components"]["examples"].values()],
    }


def _socket(socket: Json, channel: str) -> Json:
    sides = {
        "You send" if operation["action"] == "receive" else "You get": [
            _message(socket, link["$ref"]) for link in operation["messages"]
        ]
        for operation in socket["operations"].values()
        if operation["channel"]["$ref"] == f"#/channels/{channel}"
    }
    return {**socket["channels"][channel], "name": channel, "sides": sides}


def _message(socket: Json, link: str) -> Json:
    message = socket["components"]["messages"][link.rpartition("/")[2]]
    return {**message, "fields": _fields(message["payload"])}


def _fields(schema: Json) -> list[Json]:
    return [
        {
            "name": name,
            "type": _kind(field),
            "required": name in schema.get("required", ()),
            "description": field.get("description", ""),
        }
        for name, field in schema.get("properties", {}).items()
    ]


def _kind(schema: Json) -> str:
    if options := schema.get("oneOf") or schema.get("allOf"):
        return " or ".join(map(_kind, options))
    if "$ref" in schema:
        return _referent(schema)
    if "items" in schema:
        return f"list of {_kind(schema['items'])}"
    kind = schema.get("enum") or schema.get("const") or schema.get("type", "any")
    words = " | ".join(each or "null" for each in kind) if isinstance(kind, list) else str(kind)
    if schema.get("maximum", 2**53) < 2**53:
        words += f", {schema['minimum']} to {schema['maximum']}"
    return f"{words} (default {json.dumps(schema['default'])})" if "default" in schema else words


def _referent(schema: Any) -> str:
    """Return the name of the first component that a schema refers to."""
    return next(iter(re.findall(r"#/components/schemas/(\w+)", json.dumps(schema))), "")
