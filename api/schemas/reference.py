"""The two schemas, laid out for the page at /api/docs."""

import json
import re
from collections import defaultdict
from typing import Any

from games.engine.views import Json


def reference(rest: Json, socket: Json) -> Json:
    schemas = rest["components"]["schemas"]
    groups = defaultdict(list)
    for path, operations in rest["paths"].items():
        for method, operation in operations.items():
            groups[operation["tags"][0]].append(_route(path, method, operation, schemas))
    return {
        "introduction": rest["info"]["description"],
        "groups": dict(groups),
        "sockets": [_socket(socket, name) for name in socket["channels"]],
        "objects": [
            {"name": name, "fields": _fields(schema), "example": _example(schema)}
            for name, schema in schemas.items()
        ],
        "errors": [example["value"] for example in rest["components"]["examples"].values()],
    }


def _route(path: str, method: str, operation: Json, schemas: Json) -> Json:
    body = schemas.get(_content_name(operation.get("requestBody", {})), {})
    parameters = [
        {"name": each["name"], "type": each["in"], "description": each.get("description", "")}
        for each in operation.get("parameters", [])
        if each["in"] != "path"
    ]
    return {
        "id": operation["operationId"],
        "method": method.upper(),
        "path": path,
        "summary": operation["summary"],
        "details": operation["description"].removeprefix(operation["summary"]),
        "needs_token": all(operation.get("security", [{}])),
        "fields": [*parameters, *_fields(body)],
        "example": _example(body),
        "answers": {
            status: _content_name(answer)
            for status, answer in operation["responses"].items()
            if status < "400"
        },
        "errors": operation["x-error-codes"],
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
            "link": _referent(field),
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


def _content_name(part: Json) -> str:
    return _referent([media["schema"] for media in part.get("content", {}).values()])


def _referent(schema: Any) -> str:
    """The first named object that a schema mentions."""
    return next(iter(re.findall(r"#/components/schemas/(\w+)", json.dumps(schema))), "")


def _example(schema: Json) -> str:
    if "examples" not in schema:
        return ""
    text = json.dumps(schema["examples"][0], indent=2, ensure_ascii=False)
    return re.sub(r"\[[^\[\]{}]*\]", lambda flat: json.dumps(json.loads(flat[0])), text)
