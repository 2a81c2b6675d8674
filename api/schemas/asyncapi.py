"""The race socket in AsyncAPI 3. Its objects are those of the OpenAPI document."""

from typing import NamedTuple

from games.engine.views import Json

from .openapi import openapi, shape_examples

_SHARED = [
    "Board",
    "Caveat",
    "Deal",
    "Game",
    "GhostSource",
    "Layout",
    "Player",
    "PracticeSource",
    "Race",
    "RatingChange",
    "User",
]
_WHOLE, _TEXT = {"type": "integer"}, {"type": "string"}


class Message(NamedTuple):
    name: str
    summary: str
    fields: Json
    example: Json
    optional: tuple[str, ...] = ()


def _carrying(name: str, field: str, summary: str) -> Message:
    schema = field.title()
    reference = {"$ref": f"#/components/schemas/{schema}"}
    return Message(name, summary, {field: reference}, {field: shape_examples()[schema]})


def _from_client() -> list[Message]:
    return [
        Message(
            "auth",
            "Present a token, if no header did. Answered by `user`, then as on connecting.",
            {"token": _TEXT},
            {"token": "dr_example"},
        ),
        Message(
            "move",
            "Play. You need not wait for the answer. Past the rate limit, moves are held back.",
            {"seq": _WHOLE, "move": _TEXT},
            shape_examples()["NewMove"],
        ),
        Message(
            "ping",
            "Answered by `pong`. With `latency_ms`, your last round trip, it asks for `latency`.",
            {"latency_ms": _WHOLE | {"description": "From 0 to 60,000."}},
            {},
            ("latency_ms",),
        ),
    ]


def _from_server() -> list[Message]:
    problem = openapi()["components"]["schemas"]["Problem"]["properties"]
    error = {name: schema for name, schema in problem.items() if name not in ("status", "title")}
    game = _carrying(
        "game",
        "game",
        "Your game: at the start, on connecting, after each move, and when time runs out.",
    )
    ack = _WHOLE | {
        "description": "The `seq` of the move that this answers, if this socket sent it."
    }
    return [
        _carrying("race", "race", "First on every connection, and whenever `version` rises."),
        game._replace(fields=game.fields | {"ack": ack}, optional=("ack",)),
        _carrying(
            "progress", "player", "Someone else has moved. A slow reader may miss all but the last."
        ),
        Message(
            "board",
            "After a move: to spectators with `open_boards`, and to a player in `may_watch`.",
            openapi()["components"]["schemas"]["OpenBoard"]["properties"],
            shape_examples()["OpenBoard"],
        ),
        Message(
            "latency",
            "Another player's round trip, by their own word. Only after you have sent yours.",
            {"user": _TEXT, "ms": _WHOLE},
            {"user": shape_examples()["OpenBoard"]["user"], "ms": 45},
        ),
        _carrying("user", "user", "Who `auth` has made you."),
        Message(
            "pong",
            "The server's clock.",
            {"server_time": _TEXT | {"format": "date-time"}},
            {"server_time": shape_examples()["Race"]["server_time"]},
        ),
        Message(
            "error",
            "A refusal. If it is of the socket itself, a close with 4000 + the status follows.",
            error | {"seq": _WHOLE | {"description": "Of the refused move."}},
            {"code": "illegal_move", "detail": "The waste is empty.", "seq": 2},
            ("errors", "game_seq", "hint", "retry_after", "seq"),
        ),
    ]


def asyncapi(origin: str) -> Json:
    scheme, _, host = origin.partition("://")
    sides = {"receive": _from_client(), "send": _from_server()}  # as the server sees it
    messages = {message.name: _describe(message) for side in sides.values() for message in side}
    schemas = openapi()["components"]["schemas"]
    return {
        "asyncapi": "3.0.0",
        "info": {"title": "Duchess Race", "version": openapi()["info"]["version"]},
        "defaultContentType": "application/json",
        "servers": {"site": {"host": host, "protocol": scheme.replace("http", "ws")}},
        "channels": {
            "race": {
                "address": "/ws/v1/races/{race_id}",
                "description": "One JSON object per text frame, at most 4 KiB from a client. "
                "A socket with a player's token is theirs, and any other watches.",
                "parameters": {"race_id": {"description": "A race's id."}},
                "messages": {name: {"$ref": f"#/components/messages/{name}"} for name in messages},
            }
        },
        "operations": {
            action: {
                "action": action,
                "channel": {"$ref": "#/channels/race"},
                "messages": [{"$ref": f"#/channels/race/messages/{each.name}"} for each in side],
            }
            for action, side in sides.items()
        },
        "components": {"messages": messages, "schemas": {name: schemas[name] for name in _SHARED}},
    }


def _describe(message: Message) -> Json:
    properties = {"type": {"type": "string", "const": message.name}, **message.fields}
    required = [name for name in properties if name not in message.optional]
    return {
        "name": message.name,
        "summary": message.summary,
        "payload": {"type": "object", "properties": properties, "required": required},
        "examples": [{"payload": {"type": message.name, **message.example}}],
    }
