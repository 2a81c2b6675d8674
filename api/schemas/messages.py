"""Descriptions of the messages that each socket sends and receives, for the AsyncAPI document."""

from typing import NamedTuple

from api.live.events import registry
from api.live.events.topics import topic_forms
from games.engine.views import Json

from .openapi import openapi, shape_examples

_WHOLE, _TEXT = {"type": "integer"}, {"type": "string"}


class Message(NamedTuple):
    name: str
    summary: str
    fields: Json
    example: Json
    optional: tuple[str, ...] = ()
    type: str = ""  # the `type` field, if `name` had to differ from it to be unique


def _carrying(name: str, field: str, summary: str, schema: str = "") -> Message:
    schema = schema or field.title()
    reference = {"$ref": f"#/components/schemas/{schema}"}
    return Message(name, summary, {field: reference}, {field: shape_examples()[schema]})


def race_from_client() -> list[Message]:
    return [
        Message(
            "auth",
            "Present a token, if no header did. `user` follows, then the opening messages.",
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


def race_from_server() -> list[Message]:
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
        _carrying(
            "race",
            "race",
            "On its own socket: first, and whenever `version` rises. On the event socket: when "
            "you are seated, and when its status or roster changes or a rematch is offered.",
        ),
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
            "The round trip that another player reports. Sent only after you have sent yours.",
            {"user": _TEXT, "ms": _WHOLE},
            {"user": shape_examples()["OpenBoard"]["user"], "ms": 45},
        ),
        _carrying("user", "user", "The user that `auth` has signed you in as."),
        Message(
            "pong",
            "The server's clock.",
            {"server_time": _TEXT | {"format": "date-time"}},
            {"server_time": shape_examples()["Race"]["server_time"]},
        ),
        Message(
            "error",
            "A refusal. If the socket itself is refused, it then closes with 4000 + the status.",
            error
            | {
                "seq": _WHOLE | {"description": "The `seq` of the refused move."},
                "topic": _TEXT | {"description": "The topic of the refused `watch`."},
            },
            {"code": "illegal_move", "detail": "The waste is empty.", "seq": 2},
            ("errors", "game_seq", "hint", "retry_after", "seq", "topic"),
        ),
    ]


def events_from_client() -> list[Message]:
    *others, last = (f"`{form}`" for form in topic_forms())
    topic = _TEXT | {"description": f"{', '.join(others)} or {last}."}
    return [
        *_named(race_from_client(), "auth", "ping"),
        Message(
            "watch",
            "Follow a topic. Answered by `watching`, and then its current state. Anyone may.",
            {"topic": topic},
            {"topic": "public"},
        ),
        Message("unwatch", "Stop following a topic.", {"topic": topic}, {"topic": "public"}),
        *map(_described, registry.client_messages),
    ]


def events_from_server() -> list[Message]:
    examples, lists = shape_examples(), sorted(["races", *registry.inbox_lists])
    status = _TEXT | {"enum": ["pending", "ready", "failed"]}
    return [
        Message(
            "inbox",
            "Sent first to a user, with their live races and what else they are part of.",
            {"user": {"$ref": "#/components/schemas/User"}}
            | {name: _list_of(name.removesuffix("s").title()) for name in lists},
            {"user": examples["User"]} | {name: [] for name in lists},
        ),
        Message(
            "notices",
            "To a full sign-in: the latest 20 unread notices. It follows `inbox` if there are any, "
            "and comes again when they change.",
            {"notices": _list_of("Notice")},
            {"notices": [examples["Notice"]]},
        ),
        _carrying(
            "player", "user", "A user whom you watch, or whose overlay key you have, is renamed."
        ),
        *_named(race_from_server(), "race"),
        *map(_described, registry.server_messages),
        Message("watching", "The answer to `watch`.", {"topic": _TEXT}, {"topic": "public"}),
        Message(
            "online",
            "To those who watch `public`: how many people are online, and up to eight bots.",
            {"people": _WHOLE, "bots": _list_of("User")},
            {"people": 12, "bots": []},
        ),
        Message(
            "analysis",
            "The progress of a watched analysis. Asking for it over REST gives it priority.",
            {"race": _TEXT, "status": status, "reviews": _WHOLE},
            {"race": examples["Race"]["id"], "status": "pending", "reviews": 1},
        ),
        *_named(race_from_server(), "user", "pong", "error"),
    ]


def _described(each: registry.Description) -> Message:
    if each.shape and not each.is_flat:
        return _carrying(each.type, each.type, each.summary, each.shape)
    schema = openapi()["components"]["schemas"].get(each.shape, {})
    fields = schema.get("properties", {})
    optional = tuple(name for name in fields if name not in schema["required"])
    example = shape_examples().get(each.shape, {})
    return Message(each.name or each.type, each.summary, fields, example, optional, each.type)


def _named(messages: list[Message], *names: str) -> list[Message]:
    return [message for message in messages if message.name in names]


def _list_of(name: str) -> Json:
    return {"type": "array", "items": {"$ref": f"#/components/schemas/{name}"}}
