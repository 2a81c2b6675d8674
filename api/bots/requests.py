"""Request serializers for the routes of house bots."""

from api.common.fields import Whole
from api.common.shapes import Body


class NewBot(Body):
    level = Whole(min_value=1, max_value=5)

    example = {"level": 3}
