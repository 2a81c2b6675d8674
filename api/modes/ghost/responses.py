"""Response serializers for the routes of ghosts."""

from rest_framework import serializers as s

from api.accounts.responses import User
from api.common import examples
from api.common.shapes import Page
from api.races.responses import Result, Timeline, caveat_list


class Ghost(Result):
    race = s.CharField(help_text="The id of the race that it was played in.")
    practice = s.BooleanField(help_text="Whether its first moves were copied, at time 0.")
    caveats = caveat_list()

    example = Result.example | {
        "user": User.example | {"guest": False},
        "status": "stopped",
        "place": 1,
        "race": examples.RACE_ID,
        "practice": False,
        "caveats": [],
    }


class GhostList(Page):
    results = Ghost(many=True)

    example = {"results": [Ghost.example], "next": None}


class GhostRun(Ghost, Timeline):
    example = Ghost.example | Timeline.example
