"""Request serializers for the routes of moderation."""

from api.common import examples
from api.common.fields import OneOf, Text
from api.common.shapes import Body
from games.models import Report


class NewReport(Body):
    user = Text(help_text="The id of whom you are reporting.")
    reason = OneOf(Report.PLAYERS_REASONS)
    race = Text(required=False, allow_null=True, help_text="The id of a race that they were in.")
    note = Text(required=False, allow_null=True, help_text="Up to 1,000 characters.")

    example = {"user": examples.USER_ID, "reason": "cheating", "race": examples.RACE_ID}
