"""The shape of each request. What it may do is for the services to say."""

from typing import Any

from rest_framework import serializers

from games.engine.game import UndoRule
from games.engine.variants import VARIANTS
from games.engine.views import Json
from games.models import Race

from .fields import Flag, OneOf, Seed, Text, Whole


class Shape(serializers.Serializer[Any]):
    @classmethod
    def read(cls, data: Any) -> Json:
        shape = cls(data=data)
        shape.is_valid(raise_exception=True)
        return dict(shape.validated_data)


class NewGuest(Shape):
    name = Text(required=False, allow_null=True)


class Rename(Shape):
    name = Text()


class Credentials(Shape):
    name = Text(max_length=200)
    password = Text(max_length=1024)


class NewUser(Credentials):
    bot = Flag(required=False)


class NewDeal(Shape):
    variant = OneOf(VARIANTS, required=False)
    seed = Seed(required=False, allow_null=True)


def _option(name: str) -> Whole:
    lowest, highest = Race.LIMITS[name]
    default = Race._meta.get_field(name).default  # type: ignore[union-attr]
    return Whole(min_value=lowest, max_value=highest, default=default)


class NewRace(NewDeal):
    deal = Text(required=False, allow_null=True)
    play = Flag(default=True)
    seats = _option("seats")
    countdown_s = _option("countdown_s")
    time_limit_s = _option("time_limit_s")
    grace_s = _option("grace_s")
    idle_s = _option("idle_s")
    undo = OneOf(UndoRule, default="full")
    public = Flag(default=False)

    def validate(self, attrs: Json) -> Json:
        if attrs.get("deal") is not None and (attrs.get("seed") is not None or "variant" in attrs):
            raise serializers.ValidationError(
                {"deal": "Give a deal, or a variant and seed; not both."}
            )
        return attrs


class Ready(Shape):
    ready = Flag(default=True)


class Leave(Shape):
    user = Text(required=False, allow_null=True, allow_blank=False)


class NewMove(Shape):
    seq = Whole(min_value=0, max_value=2**53)
    move = Text()


class SocketAuth(Shape):
    token = Text()
