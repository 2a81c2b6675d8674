"""The fields that this mode adds to the shared serializers."""

from rest_framework import serializers as s

from api.races.responses import Race

Race.extend(
    {"quick": False}, quick=s.BooleanField(help_text="Whether the queue paired its players.")
)
