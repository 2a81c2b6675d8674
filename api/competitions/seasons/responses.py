"""Response serializers for the routes of seasons."""

from rest_framework import serializers as s

from api.accounts.responses import User
from api.common import examples
from api.common.shapes import Answer, Page
from games.competitions.seasons import models


class Night(Answer):
    number = s.IntegerField()
    scheduled_at = s.DateTimeField(help_text="When its first round starts. It opens 15 min before.")
    status = s.ChoiceField(models.Night.Status.values)
    series = s.CharField(allow_null=True, help_text="The id of its series, once it has opened.")


class SeasonSummary(Answer):
    id = s.CharField()
    url = s.CharField()
    name = s.CharField(allow_blank=True)
    club = s.CharField()
    status = s.ChoiceField(["running", "finished"], help_text="Finished once no night is to come.")
    rounds = s.IntegerField()
    best_of = s.IntegerField(allow_null=True)
    break_s = s.IntegerField(allow_null=True)
    final = s.CharField(allow_null=True, help_text="The id of its knockout.")
    final_size = s.IntegerField(allow_null=True)
    nights = Night(many=True)

    example = {
        "id": examples.SEASON_ID,
        "url": f"http://127.0.0.1:8000/seasons/{examples.SEASON_ID}",
        "name": "Spring",
        "club": examples.CLUB_ID,
        "status": "running",
        "rounds": 4,
        "best_of": 8,
        "break_s": 120,
        "final": None,
        "final_size": None,
        "nights": [
            {"number": 1, "scheduled_at": examples.WHEN, "status": "scheduled", "series": None}
        ],
    }


class SeasonList(Page):
    results = SeasonSummary(many=True)

    example = {"results": [SeasonSummary.example], "next": None}


class NightResult(Answer):
    number = s.IntegerField()
    points = s.IntegerField(help_text="Their points in that night's series.")
    counts = s.BooleanField(help_text="Whether it is among their best.")


class SeasonStanding(Answer):
    place = s.IntegerField(help_text="By points, then by cards.")
    previous_place = s.IntegerField(allow_null=True, help_text="Before the latest night.")
    user = User()
    points = s.IntegerField()
    cards = s.IntegerField()
    nights = NightResult(many=True)


class Season(SeasonSummary):
    standings = SeasonStanding(many=True)
    calendar_url = s.CharField(
        required=False, help_text="Your own address for its feed. It is not sent on the socket."
    )

    example = SeasonSummary.example | {"standings": []}


class SeriesNight(Answer):
    club = s.CharField()
    season = s.CharField()
    number = s.IntegerField()
