"""What the race socket takes, beside moves."""

from api.common.fields import Text
from api.common.shapes import Body


class SocketAuth(Body):
    token = Text()
