"""The AsyncAPI 3 document for the two sockets. It shares its schemas with the OpenAPI one."""

import json
import re

from games.engine.views import Json

from . import messages
from .messages import Message
from .openapi import openapi

_FRAMES = "One JSON object per text frame, at most 4 KiB from a client."
_CHANNELS: Json = {
    "race": {
        "address": "/ws/v1/races/{race_id}",
        "description": f"{_FRAMES} A socket with a player's token is theirs, and any other "
        "watches.",
        "parameters": {"race_id": {"description": "A race's id."}},
    },
    "events": {
        "address": "/ws/v1/events",
        "description": f"{_FRAMES} It tells a user of their own challenges, races, series and "
        "contests, and anyone of the topics that they watch. No message holds a board.",
    },
}


def asyncapi(origin: str) -> Json:
    scheme, _, host = origin.partition("://")
    # By name: the channel, the action as the server sees it, and the messages.
    operations = {
        "receive": ("race", "receive", messages.race_from_client()),
        "send": ("race", "send", messages.race_from_server()),
        "receiveEvents": ("events", "receive", messages.events_from_client()),
        "sendEvents": ("events", "send", messages.events_from_server()),
    }
    described = {each.name: _describe(each) for *_, side in operations.values() for each in side}
    channels = {name: channel | {"messages": {}} for name, channel in _CHANNELS.items()}
    for channel, _, side in operations.values():
        for each in side:
            channels[channel]["messages"][each.name] = {
                "$ref": f"#/components/messages/{each.name}"
            }
    return {
        "asyncapi": "3.0.0",
        "info": {"title": "Duchess Race", "version": openapi()["info"]["version"]},
        "defaultContentType": "application/json",
        "servers": {"site": {"host": host, "protocol": scheme.replace("http", "ws")}},
        "channels": channels,
        "operations": {
            name: {
                "action": action,
                "channel": {"$ref": f"#/channels/{channel}"},
                "messages": [
                    {"$ref": f"#/channels/{channel}/messages/{each.name}"} for each in side
                ],
            }
            for name, (channel, action, side) in operations.items()
        },
        "components": {"messages": described, "schemas": _schemas_used_by(described)},
    }


def _describe(message: Message) -> Json:
    kind = message.type or message.name
    properties = {"type": {"type": "string", "const": kind}, **message.fields}
    required = [name for name in properties if name not in message.optional]
    return {
        "name": kind,
        "summary": message.summary,
        "payload": {"type": "object", "properties": properties, "required": required},
        "examples": [{"payload": {"type": kind, **message.example}}],
    }


def _schemas_used_by(part: Json) -> Json:
    found: Json = {}
    for name in set(re.findall(r"#/components/schemas/(\w+)", json.dumps(part))):
        schema = openapi()["components"]["schemas"][name]
        found |= {name: schema} | _schemas_used_by(schema)
    return dict(sorted(found.items()))
