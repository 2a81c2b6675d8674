"""Response serializers for the routes of contests."""

from rest_framework import serializers as s

from api.common import examples
from api.common.shapes import Page
from api.deals.responses import Deal
from api.races.responses import Options, Player, Result, Timeline
from games.modes.contest import models


class Entry(Player):
    race = s.CharField(help_text="The id of the solo race in which it is played.")

    example = Player.example | {"race": examples.RACE_ID}


class Contest(Options):
    id = s.CharField()
    url = s.CharField(help_text="The contest's page: the link to send.")
    name = s.CharField(allow_blank=True)
    host = s.CharField(help_text="A user's id.")
    status = s.ChoiceField(models.Contest.Status.values)
    seats = s.IntegerField()
    held_for = s.ListField(
        child=s.CharField(), help_text="The host's id, while their seat is kept."
    )
    deal = Deal()
    created_at = s.DateTimeField()
    closes_at = s.DateTimeField()
    finished_at = s.DateTimeField(allow_null=True)
    entries = Entry(many=True, help_text="In order of entering. Places come with the finish.")

    example = Options.example | {
        "id": examples.CONTEST_ID,
        "url": f"http://127.0.0.1:8000/contests/{examples.CONTEST_ID}",
        "name": "By Sunday",
        "host": examples.USER_ID,
        "status": "open",
        "seats": 2,
        "held_for": [],
        "deal": Deal.example | {"sealed": True, "seed": None, "layout": None},
        "created_at": examples.WHEN,
        "closes_at": "2026-01-04T19:00:00.000Z",
        "finished_at": None,
        "entries": [Entry.example],
    }


class Run(Result, Timeline):
    race = s.CharField()

    example = Result.example | Timeline.example | {"status": "stopped", "race": examples.RACE_ID}


class RunList(Page):
    results = Run(many=True)

    example = {"results": [Run.example], "next": None}
