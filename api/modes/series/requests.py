"""Request serializers for the routes of series."""

from django.utils.translation import gettext_lazy

from api.common import examples
from api.common.fields import Flag, Moment, Text, Whole
from api.common.shapes import Body
from api.races.requests import SealedRaceOptions, scheduled_at
from games.modes.series.models import Series


class NewSeries(SealedRaceOptions):
    why_sealed = gettext_lazy("Each round has a new sealed deal.")

    scheduled_at = scheduled_at()
    rounds = Whole(min_value=1, max_value=Series.MAX_ROUNDS)
    name = Text(required=False, allow_null=True, help_text="Up to 60 characters.")
    end_early = Flag(
        default=False, help_text="Finish once the leader cannot be caught, as in a best of three."
    )

    example = {"rounds": 5, "name": "Club night", "seats": 64, "play": False}


class SeriesChange(Body):
    name = Text(required=False, help_text="Up to 60 characters.")
    scheduled_at = Moment(required=False, help_text="A new time, until the first round has begun.")

    example = {"name": "Tuesday club"}


class Admission(Body):
    user = Text(help_text="The id of someone in `asking` or `removed`.")

    example = {"user": examples.USER_ID}


class RoundChoice(Body):
    race = Text(help_text="The id of one of `races`.")

    example = {"race": examples.RACE_ID}
