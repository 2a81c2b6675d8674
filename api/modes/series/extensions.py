"""The fields that this mode adds to the shared serializers."""

from rest_framework import serializers as s

from api.profiles.responses import Export, SeriesName
from api.races.responses import Race

Race.extend(
    {"series": None, "void": False},
    series=s.CharField(allow_null=True, help_text="The id of the series that it is a round of."),
    void=s.BooleanField(help_text="Whether it is a round that its series' host has voided."),
)
Export.extend({"hosted_series": []}, hosted_series=SeriesName(many=True))
