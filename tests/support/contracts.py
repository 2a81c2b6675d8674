"""The schemas and vectors published under docs/, and a check for breaking changes to them.

`make contracts` runs this module to publish the current ones.
"""

import json
import os
import sys
from pathlib import Path

from . import typegen

DOCS = Path(__file__).parents[2] / "docs"

_PROSE = {"description", "summary", "examples", "example", "title", "tags", "info", "servers"}
_PROSE.add("x-spec-enum-id")  # a hash of the `enum` beside it, which is compared itself
_LOWER_BOUNDS, _UPPER_BOUNDS = (
    {"minimum", "minLength", "minItems"},
    {"maximum", "maxLength", "maxItems"},
)


def current():
    from api.schemas.asyncapi import asyncapi
    from api.schemas.openapi import openapi

    from .vectors import vectors

    documents = {
        "schemas/openapi.json": openapi(),
        "schemas/asyncapi.json": asyncapi("http://127.0.0.1:8000"),
        "vectors.json": vectors(),
    }
    return json.loads(json.dumps(documents))


def published(name):
    return json.loads((DOCS / name).read_bytes())


def breaking_changes(old, new):
    """List the changes in the new schema that could break a client of the old one."""
    return [
        fault
        for where, is_sent, before, after in _parts(old, new)
        for fault in _compare(_inline(before, old), _inline(after, new), is_sent, where)
    ]


def _parts(old, new):
    """Yield (location, whether the client sends it, old, new) for each part of the old schema."""
    for path, operations in old.get("paths", {}).items():
        for method, before in operations.items():
            where, after = f"{method} {path}", new["paths"].get(path, {}).get(method)
            yield where, False, _answers(before), after and _answers(after)
            if after:
                yield where, True, _request(before), _request(after)
    for name, channel in old.get("channels", {}).items():
        yield name, False, channel, new["channels"].get(name)
    for name, operation in old.get("operations", {}).items():
        for link in operation["messages"]:
            is_kept = link in new["operations"][name]["messages"]
            yield link["$ref"], operation["action"] == "receive", link, link if is_kept else None


def _answers(operation):
    return {name: operation[name] for name in ("operationId", "responses")}


def _request(operation):
    """Merge an operation's parameters and body into one schema, so both are compared alike."""
    parameters, body = operation.get("parameters", []), operation.get("requestBody", {})
    schema = body.get("content", {}).get("application/json", {}).get("schema", {})
    required = [each["name"] for each in parameters if each.get("required")]
    required += ["body"] * body.get("required", False)
    required += ["token"] * all(operation.get("security", [{}]))
    fields = {each["name"]: each["schema"] for each in parameters}
    return {"properties": fields | {"body": schema}, "required": required}


def _inline(value, document):
    if isinstance(value, list):
        return [_inline(each, document) for each in value]
    if not isinstance(value, dict):
        return value
    if "$ref" in value:
        target = document
        for step in value["$ref"].split("/")[1:]:
            target = target[step]
        return _inline(target, document)
    # A channel's messages are compared one by one, each in its own direction.
    skipped = {"messages"} if "address" in value else set()
    return {key: _inline(each, document) for key, each in value.items() if key not in skipped}


def _compare(old, new, is_sent, where):
    if new is None:
        yield f"{where}: removed"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for before, after in zip(old, new, strict=True):
            yield from _compare(before, after, is_sent, where)
    elif not (isinstance(old, dict) and isinstance(new, dict)):
        if old != new:
            yield f"{where}: changed from {old!r} to {new!r}"
    elif where.endswith(".properties"):
        for name in old:
            yield from _compare(old[name], new.get(name), is_sent, f"{where}.{name}")
    else:
        for key in sorted((old.keys() | new.keys()) - _PROSE):
            yield from _compare_keyword(key, old.get(key), new.get(key), is_sent, f"{where}.{key}")


def _compare_keyword(key, old, new, is_sent, where):
    # The client's messages must stay acceptable, and the server's within what was promised.
    narrow, wide = (old, new) if is_sent else (new, old)
    if key == "required" and not isinstance(old or new, bool):
        is_safe = set(wide or ()) <= set(narrow or ())
    elif key == "enum":  # the protocol lets answers gain values
        is_safe = (
            (new is None and is_sent)
            or (old is None and not is_sent)
            or bool(old and new and set(old) <= set(new))
        )
    elif key == "type" and old and new:
        is_safe = _as_set(narrow) <= _as_set(wide)
    elif key in _LOWER_BOUNDS | _UPPER_BOUNDS:
        sign = 1 if key in _UPPER_BOUNDS else -1
        is_safe = wide is None or (narrow is not None and sign * narrow <= sign * wide)
    elif old is None:
        is_safe = not (is_sent and key in ("pattern", "const", "format"))
    else:
        yield from _compare(old, new, is_sent, where)
        return
    if not is_safe:
        yield f"{where}: changed from {old!r} to {new!r}"


def _as_set(kinds):
    return {kinds} if isinstance(kinds, str) else set(kinds)


def _publish():
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    for name, document in current().items():
        if (DOCS / name).exists() and (faults := breaking_changes(published(name), document)):
            sys.exit("\n".join([f"This would break clients of {name}:", *faults]))
        (DOCS / name).write_text(json.dumps(document, indent=1, ensure_ascii=False) + "\n", "utf-8")
    rest, socket = published("schemas/openapi.json"), published("schemas/asyncapi.json")
    typegen.CLIENT.write_text(typegen.client_types(rest), "utf-8")
    for path, text in typegen.typescript_files(rest, socket).items():
        path.write_text(text, "utf-8")


if __name__ == "__main__":
    _publish()
