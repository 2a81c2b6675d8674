"""Response serializers for the routes of ratings."""

from rest_framework import serializers as s

from api.accounts.responses import User
from api.common import examples
from api.common.shapes import Answer, Page
from games.engine.ratings import PROVISIONAL_RACES


class Ranking(Answer):
    place = s.IntegerField()
    user = User()
    rating = s.IntegerField()
    races = s.IntegerField(help_text="Those that have counted.")
    provisional = s.BooleanField(help_text=f"Until {PROVISIONAL_RACES} races have counted.")
    house_level = s.IntegerField(allow_null=True, help_text="A house bot's. Its rating is fixed.")

    example = {
        "place": 1,
        "user": User.example | {"guest": False},
        "rating": 1576,
        "races": 1,
        "provisional": True,
        "house_level": None,
    }


class Leaderboard(Page):
    results = Ranking(many=True)

    example = {"results": [Ranking.example], "next": None}


class RatingStep(Answer):
    race = s.CharField()
    at = s.DateTimeField()
    before = s.IntegerField()
    after = s.IntegerField()


class RatingHistory(Page):
    results = RatingStep(many=True)

    example = {
        "results": [{"race": examples.RACE_ID, "at": examples.WHEN, "before": 1500, "after": 1576}],
        "next": None,
    }
