"""The fields that this mode adds to the shared serializers."""

from rest_framework import serializers as s

from api.common.fields import Whole
from api.common.shapes import Answer
from api.races.requests import GameChoice, NewRace
from api.races.responses import Terms
from games.modes.practice.services import create_practice_race


class PracticeSource(Answer):
    race = s.CharField()
    user = s.CharField()
    seq = s.IntegerField()


class Practice(GameChoice):
    seq = Whole(
        min_value=0, max_value=5000, help_text="How many of their moves to copy, at time 0."
    )


Terms.extend(
    practice=PracticeSource(
        required=False, allow_null=True, help_text="Where its first moves are from."
    )
)
NewRace.add_source(
    "practice",
    Practice(required=False, allow_null=True, help_text="Makes it a solo race on that deal."),
    create_practice_race,
)
