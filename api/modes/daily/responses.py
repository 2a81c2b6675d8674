"""Response serializers for the routes of the daily deal."""

from rest_framework import serializers as s

from api.accounts.responses import User
from api.common import examples
from api.common.shapes import Page
from api.races.responses import Result, held_field


class DailyResult(Result):
    place = s.IntegerField(allow_null=True, help_text="In the table. Null if not listed there.")
    race = s.CharField()


class OwnDailyResult(DailyResult):
    held = held_field()
    share = s.CharField(allow_null=True, help_text="Once finished: text that gives away no card.")


class Daily(Page):
    day = s.DateField()
    ends_at = s.DateTimeField(help_text="The last moment to start.")
    sealed = s.BooleanField(help_text="While it is, replays and analyses are `not_finished`.")
    players = s.IntegerField(help_text="How many the table lists.")
    streak = s.IntegerField(help_text="Your days in a row, up to today or yesterday.")
    mine = OwnDailyResult(allow_null=True)
    unfinished = s.CharField(
        allow_null=True, help_text="The id of your race of the day before, if it is still running."
    )
    results = DailyResult(many=True, help_text="People's accounts only, best first.")

    example = {
        "day": "2026-01-01",
        "ends_at": "2026-01-02T00:00:00.000Z",
        "sealed": True,
        "players": 1,
        "streak": 0,
        "mine": None,
        "unfinished": None,
        "results": [
            Result.example
            | {
                "user": User.example | {"guest": False},
                "status": "stopped",
                "place": 1,
                "race": examples.RACE_ID,
            }
        ],
        "next": None,
    }
