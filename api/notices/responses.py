"""Response serializers for the routes of notices."""

from rest_framework import serializers as s

from api.common import examples
from api.common.shapes import Answer, Page
from games.models import Sanction
from games.notices.kinds import KINDS


class NoticeAction(Answer):
    label = s.CharField()  # type: ignore[assignment]
    route = s.CharField(help_text="Under `/api/v1`. To act, POST `body` to it.")
    body = s.DictField(child=s.CharField())
    opens_page = s.BooleanField(
        help_text="Whether the notice's page is the place to be afterwards."
    )


class Notice(Answer):
    id = s.CharField()
    kind = s.ChoiceField(sorted({*KINDS, *Sanction.Kind.values}))
    message = s.CharField(help_text="What has happened, to show to the user.")
    at = s.DateTimeField(allow_null=True, help_text="The time that it gives, to show beside it.")
    race = s.CharField(allow_null=True)
    path = s.CharField(allow_null=True, help_text="The path of the page that the notice leads to.")
    label = s.CharField(help_text="For a link to that page.")  # type: ignore[assignment]
    actions = NoticeAction(many=True, help_text="What it asks the user to decide.")
    shown_by = s.ListField(
        child=s.CharField(), help_text="The ids of things whose own pages say the same."
    )
    read = s.BooleanField()
    created_at = s.DateTimeField()

    example = {
        "id": "m3xq7kc2wn5hjzd4tsv6yrbe",
        "kind": "race_cancelled",
        "message": "Your race was called off.",
        "at": None,
        "race": examples.RACE_ID,
        "path": f"/races/{examples.RACE_ID}",
        "label": "See it",
        "actions": [],
        "shown_by": [examples.RACE_ID],
        "read": False,
        "created_at": examples.WHEN,
    }


class NoticeList(Page):
    results = Notice(many=True)

    example = {"results": [Notice.example], "next": None}
