"""Generating types for the clients and the browser from the schemas, for `make contracts`."""

import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
CLIENT = ROOT / "sdk/src/duchess_client/types.py"
BROWSER = ROOT / "frontend/static/frontend/js/lib/types.d.ts"
TYPESCRIPT_CLIENT = ROOT / "sdk/typescript/src"
JSON2TS = ROOT / "node_modules/.bin/json2ts"

_NOTICE = "Made from the schemas by `make contracts`. Change the shapes under api/, not this file."


def typescript_files(rest, socket):
    return {
        BROWSER: browser_types(rest, socket),
        TYPESCRIPT_CLIENT / "types.ts": _typescript(rest["components"]["schemas"], socket),
        TYPESCRIPT_CLIENT / "routes.ts": typescript_client_routes(rest),
    }


def client_types(rest):
    from api.races.requests import RaceOptions

    known, schemas = rest["components"]["schemas"], _answers(rest)

    def enum(name, field):
        found = known[name]["properties"][field]
        return {"type": "string", "enum": list(filter(None, found.get("items", found)["enum"]))}

    def with_optional(name, fuller):
        return known[name] | {"properties": known[fuller]["properties"]}

    # The names and keys that the client has offered since its first release.
    schemas |= {
        "Variant": enum("Deal", "variant"),
        "Difficulty": enum("Deal", "difficulty"),
        "Undo": enum("Race", "undo"),
        "Scope": enum("Token", "scopes"),
        "RaceStatus": enum("Race", "status"),
        "GameStatus": enum("Game", "status"),
        "GameChoice": known["GameChoice"],
        "Practice": known["Practice"],
        "DealOptions": known["NewDeal"],
        "RaceOptions": known["NewRace"],
        "SeriesOptions": _part_of(known["NewSeries"], RaceOptions, "scheduled_at"),
        "SeasonOptions": _without(known["NewSeason"], "first_at", "nights", "rounds"),
        "TournamentOptions": _without(known["NewTournament"], "format"),
        "ContestOptions": _part_of(known["NewContest"], RaceOptions),
        "ChallengeOptions": _part_of(known["NewChallenge"], RaceOptions),
        "Race": with_optional("Race", "ExportedRace"),
        "Token": with_optional("Token", "IssuedToken"),
        "DailyResult": with_optional("DailyResult", "OwnDailyResult"),
    }
    header = (
        '"""The API\'s objects. A newer server may add keys, and an older one lack some.\n\n'
        f'{_NOTICE}\n"""'
    )
    flags = """
        --input-file-type openapi --output-model-type typing.TypedDict --target-python-version 3.11
        --enum-field-as-literal all --use-standard-collections --use-union-operator
        --use-field-description --strict-nullable --disable-future-imports --formatters builtin
        --additional-imports typing.Any
    """
    command = [_script("datamodel-codegen"), *flags.split(), "--custom-file-header", header]
    source = _run(command, json.dumps(rest | {"paths": {}, "components": {"schemas": schemas}}))
    source += "\nEvent: TypeAlias = dict[str, Any]  # a socket message\n"
    return _run([_script("ruff"), "format", "--stdin-filename", CLIENT], source)


def browser_types(rest, socket):
    return _typescript(
        _answers(rest) | {"Problem": rest["components"]["schemas"]["Problem"]}, socket
    )


def typescript_client_routes(rest):
    methods = [
        _typescript_method(path.removeprefix("/api/v1"), method.upper(), operation)
        for path, operations in rest["paths"].items()
        for method, operation in operations.items()
    ]
    return (
        f"// {_NOTICE}\n\n"
        'import type { Transport } from "./transport.js";\n'
        'import type * as t from "./types.js";\n\n'
        "export class Routes {\n"
        "  constructor(protected readonly transport: Transport) {}\n"
        f"{''.join(methods)}}}\n"
    )


def _typescript_method(path, method, operation):
    """Return a route's TypeScript method. It takes path parameters, then a body or a query."""

    def kind(schema):
        if "$ref" in schema:
            return f"t.{schema['$ref'].rpartition('/')[2]}"
        return {"integer": "number", "boolean": "boolean"}.get(schema.get("type"), "string")

    def camel(name):
        return re.sub("_(.)", lambda letter: letter[1].upper(), name)

    given = {each["name"]: each for each in operation.get("parameters", [])}
    names = re.findall(r"\{(\w+)\}", path)
    arguments = [f"{camel(name)}: {kind(given[name]['schema'])}" for name in names]
    address = re.sub(r"\{(\w+)\}", lambda name: f"${{encodeURIComponent({camel(name[1])})}}", path)
    parts = ""
    if body := operation.get("requestBody"):
        default = "" if body.get("required") else " = {}"
        arguments.append(f"body: {kind(body['content']['application/json']['schema'])}{default}")
        parts = ", { body }"
    elif query := [each for each in given.values() if each["in"] == "query"]:
        fields = (
            f"{each['name']}{'?' * (not each.get('required'))}: {kind(each['schema'])}"
            for each in query
        )
        default = "" if any(each.get("required") for each in query) else " = {}"
        arguments.append(f"query: {{ {'; '.join(fields)} }}{default}")
        parts = ", { query }"

    answers = [answer for status, answer in operation["responses"].items() if status < "300"]
    media = [pair for answer in answers for pair in answer.get("content", {}).items()]
    gives = " | ".join(dict.fromkeys(kind(each["schema"]) for _, each in media)) or "void"
    if media and media[0][0] == "application/x-ndjson":
        gives, call = f"AsyncGenerator<{gives}>", f"lines(`{address}`, query)"
    else:
        read = "text" if gives == "string" else "json"
        gives, call = f"Promise<{gives}>", f'{read}("{method}", `{address}`{parts})'
    return (
        f"\n  /** {operation['summary']} */\n"
        f"  {operation['operationId']}({', '.join(arguments)}): {gives} {{\n"
        f"    return this.transport.{call};\n  }}\n"
    )


def _typescript(schemas, socket):
    for union, operation in {"ServerMessage": "send", "EventMessage": "sendEvents"}.items():
        links = socket["operations"][operation]["messages"]
        names = [link["$ref"].rpartition("/")[2] for link in links]
        payloads = {
            f"{name.title()}Message": socket["components"]["messages"][name]["payload"]
            for name in names
        }
        either = {"oneOf": [{"$ref": f"#/$defs/{each}"} for each in payloads]}
        schemas = schemas | payloads | {union: either}
    every = {name: {"$ref": f"#/$defs/{name}"} for name in schemas}
    document = {"title": "Shapes", "type": "object", "properties": every, "$defs": schemas}
    flags = ["--no-additionalProperties", "--bannerComment"]
    text = json.dumps(document).replace("#/components/schemas/", "#/$defs/")
    text = json.dumps(json.loads(text, object_hook=_with_draft_4_tuples))
    return _run([JSON2TS, *flags, f"// {_NOTICE}"], text)


def _with_draft_4_tuples(schema):
    """Copy `prefixItems` to `items`, because json2ts does not read `prefixItems`."""
    return schema | {"items": schema["prefixItems"]} if "prefixItems" in schema else schema


def _answers(rest):
    from api.common.shapes import Answer
    from api.races.responses import Result, Terms

    def names(shape):
        return {shape.__name__}.union(*map(names, shape.__subclasses__()))

    known = rest["components"]["schemas"]
    return {name: schema for name, schema in known.items() if name in names(Answer)} | {
        "Result": _part_of(known["Player"], Result),
        "Terms": _part_of(known["Race"], Terms),
    }


def _part_of(schema, base, *more):
    """Extract a base serializer's schema from a subclass's, since the base has none of its own."""
    fields = {*base().fields, *more}
    return {
        "type": "object",
        "properties": {name: each for name, each in schema["properties"].items() if name in fields},
        "required": [name for name in schema.get("required", ()) if name in fields],
    }


def _without(schema, *names):
    kept = {name: each for name, each in schema["properties"].items() if name not in names}
    return {"type": "object", "properties": kept}


def _script(name):
    return Path(sys.executable).with_name(name)


def _run(command, text):
    return subprocess.check_output(command, input=text, encoding="utf-8", cwd=ROOT)
