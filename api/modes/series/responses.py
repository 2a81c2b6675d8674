"""Response serializers for the routes of series."""

from rest_framework import serializers as s

from api.accounts.responses import User
from api.common import examples
from api.common.shapes import Answer, Page
from api.profiles.responses import SeriesName
from games.models import Race
from games.modes.series import models


class Round(Answer):
    race = s.CharField()
    number = s.IntegerField(help_text="From 1. A void round's number is used again.")
    status = s.ChoiceField(Race.Status.values)
    void = s.BooleanField()


class RoundResult(Answer):
    place = s.IntegerField()
    points = s.IntegerField(help_text="One for each player who finished behind, or was absent.")
    best = s.IntegerField()


class Standing(Answer):
    place = s.IntegerField(help_text="By points, then by cards.")
    user = User()
    playing = s.BooleanField(help_text="False once they have left.")
    points = s.IntegerField()
    cards = s.IntegerField(help_text="The sum of `best` over the rounds.")
    results = s.DictField(child=RoundResult(), help_text="By race id, for the rounds that count.")


class Series(SeriesName):
    url = s.CharField(help_text="The series' page: the one link to send.")
    host = s.CharField(help_text="A user's id.")
    status = s.ChoiceField(models.Series.Status.values)
    rounds = s.IntegerField()
    end_early = s.BooleanField()
    seats = s.IntegerField()
    created_at = s.DateTimeField()
    scheduled_at = s.DateTimeField(allow_null=True, help_text="When its first round begins.")
    races = s.ListField(child=s.CharField(), help_text="The ids of its races so far.")
    schedule = Round(many=True, help_text="One for each of `races`.")
    standings = Standing(many=True)
    asking = User(many=True, help_text="Latecomers who wait for the host to admit them.")
    removed = User(many=True, help_text="Only the host can let them back in.")

    example = {
        "id": examples.SERIES_ID,
        "url": f"http://127.0.0.1:8000/series/{examples.SERIES_ID}",
        "name": "Club night",
        "host": examples.USER_ID,
        "status": "running",
        "rounds": 5,
        "end_early": False,
        "seats": 64,
        "created_at": examples.WHEN,
        "scheduled_at": None,
        "races": [examples.RACE_ID],
        "asking": [],
        "removed": [],
        "schedule": [{"race": examples.RACE_ID, "number": 1, "status": "waiting", "void": False}],
        "standings": [
            {
                "place": 1,
                "user": User.example,
                "playing": True,
                "points": 0,
                "cards": 0,
                "results": {},
            }
        ],
    }


class SeriesList(Page):
    results = Series(many=True)

    example = {"results": [Series.example], "next": None}
