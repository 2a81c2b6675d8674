"""Serializers for the sockets' client messages, other than moves."""

from api.common.fields import Text, Whole
from api.common.shapes import Body


class SocketAuth(Body):
    token = Text()


class Ping(Body):
    latency_ms = Whole(min_value=0, max_value=60_000)


class Watch(Body):
    topic = Text()
