"""The fields that this mode adds to the shared serializers."""

from rest_framework import serializers as s

from api.profiles.responses import Export, SeriesName
from api.races.responses import Race

Race.extend(
    {"contest": None},
    contest=s.CharField(allow_null=True, help_text="The id of the contest that it is a game in."),
)
Export.extend({"hosted_contests": []}, hosted_contests=SeriesName(many=True))
