"""What the routes of series take."""

from rest_framework import serializers

from api.common import examples
from api.common.fields import Flag, Text, Whole
from api.common.shapes import Body
from api.races.requests import RaceOptions
from games.engine.views import Json
from games.models import Series


class NewSeries(RaceOptions):
    seed = None  # type: ignore[assignment]
    rounds = Whole(min_value=1, max_value=Series.MAX_ROUNDS)
    name = Text(required=False, allow_null=True, help_text="Up to 60 characters.")
    end_early = Flag(
        default=False, help_text="Finish once the leader cannot be caught, as in a best of three."
    )

    example = {"rounds": 5, "name": "Club night", "seats": 64, "play": False}

    def validate(self, attrs: Json) -> Json:
        for name in ("seed", "deal", "practice", "ghost"):
            if self.initial_data.get(name) is not None:
                raise serializers.ValidationError({name: "Each round has a new sealed deal."})
        return attrs


class Admission(Body):
    user = Text(help_text="The id of someone in `asking` or `removed`.")

    example = {"user": examples.USER_ID}


class RoundChoice(Body):
    race = Text(help_text="The id of one of `races`.")

    example = {"race": examples.RACE_ID}
