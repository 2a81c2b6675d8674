"""Response serializers for the routes of the queue."""

from rest_framework import serializers as s

from api.common import examples
from api.common.shapes import Answer


class Pairing(Answer):
    race = s.CharField(allow_null=True, help_text="Your race's id. Null while you have none.")
    sits_out_s = s.IntegerField(
        required=False, help_text="After you call off or miss a match: until you are paired again."
    )

    example = {"race": examples.RACE_ID}
