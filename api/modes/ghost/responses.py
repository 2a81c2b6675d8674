"""What the routes of ghosts give."""

from rest_framework import serializers as s

from api.accounts.responses import User
from api.common import examples
from api.common.shapes import Page, pair_list
from api.races.responses import Result, caveat_list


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


class GhostRun(Ghost):
    ended_ms = s.IntegerField(help_text="When its game ended.")
    progress = pair_list(
        "integer", "integer", help_text="Each a time in ms, and the score from then on."
    )
    counts = s.ListField(
        child=s.ListField(child=s.IntegerField()),
        help_text="Each a time in ms, and `cards_out`, `reserve_left` and `pass` from then on.",
    )

    example = Ghost.example | {"ended_ms": 2400, "progress": [[0, 0], [1203, 1]]}
    example |= {"counts": [[0, 4, 12, 1], [1203, 5, 11, 1]]}
