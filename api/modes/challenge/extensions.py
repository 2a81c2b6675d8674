"""The fields that this mode adds to the shared serializers."""

from api.profiles.responses import Export

from .responses import Challenge

Export.extend(
    {"challenges": []},
    challenges=Challenge(many=True, help_text="The latest 5,000. Each is kept for a week."),
)
