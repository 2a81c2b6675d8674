"""Response serializers for the routes of moderation."""

from rest_framework import serializers as s

from api.common import examples
from api.common.shapes import Answer
from games import models

_ROW = {"id": "m3xq7kc2wn5hjzd4tsv6yrbe", "race": examples.RACE_ID, "created_at": examples.WHEN}


class Report(Answer):
    id = s.CharField()
    user = s.CharField(help_text="The id of who was reported.")
    reason = s.ChoiceField([each.value for each in models.Report.PLAYERS_REASONS])
    race = s.CharField(allow_null=True)
    note = s.CharField()
    created_at = s.DateTimeField()

    example = _ROW | {"user": examples.USER_ID, "reason": "cheating", "note": ""}
