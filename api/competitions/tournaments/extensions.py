"""The fields that tournaments add to the shared serializers."""

from rest_framework import serializers as s

from api.profiles.responses import Export, SeriesName
from api.races.responses import Race

from .responses import ExportedEntry

Race.extend(
    {"tournament": None},
    tournament=s.CharField(allow_null=True, help_text="The id of the tournament that it is in."),
)
Export.extend(
    {"hosted_tournaments": [], "tournament_entries": []},
    hosted_tournaments=SeriesName(many=True),
    tournament_entries=ExportedEntry(many=True),
)
