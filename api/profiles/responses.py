"""Response serializers for the routes of profiles and exports."""

from rest_framework import serializers as s

from api.accounts.responses import Preferences, Token, User
from api.common import examples
from api.common.shapes import Answer, Page
from api.moderation.responses import Report
from api.notices.responses import Notice
from api.oauth.responses import AllowedApp, App
from api.races.responses import Race
from api.ratings.responses import Ranking
from api.replays.responses import Replay
from games.engine.variants import VARIANTS


# Contests use this too. It keeps its name because the clients' types are named after it.
class SeriesName(Answer):
    id = s.CharField()
    name = s.CharField(allow_blank=True)


class ExportedRace(Race):
    replay = Replay(required=False)

    example = Race.example


class Export(Answer):
    user = User()
    created_at = s.DateTimeField()
    tokens = Token(many=True)
    apps = App(many=True)
    allowed_apps = AllowedApp(many=True)
    notices = Notice(many=True)
    reports = Report(many=True, help_text="Those that you made.")
    ranking = Ranking(allow_null=True)
    blocks = User(many=True)
    preferences = Preferences()
    races = ExportedRace(many=True)

    example = {
        "user": User.example,
        "created_at": examples.WHEN,
        "tokens": [Token.example],
        "apps": [],
        "allowed_apps": [],
        "notices": [],
        "reports": [],
        "ranking": None,
        "blocks": [],
        "preferences": Preferences.example,
        "races": [Race.example],
    }


class BestTime(Answer):
    race = s.CharField()
    variant = s.ChoiceField(list(VARIANTS))
    at = s.DateTimeField()
    best_ms = s.IntegerField()


class Profile(Answer):
    user = User()
    created_at = s.DateTimeField()
    banned = s.BooleanField()
    ranking = Ranking(allow_null=True, help_text="Null until a race has counted.")
    streak = s.IntegerField(help_text="Daily deals in a row.")
    races = s.IntegerField(help_text="Finished races, less practice, void rounds and hinted games.")
    cleared = s.IntegerField(help_text="Those in which they played all 52 cards up.")
    best_times = BestTime(
        many=True, help_text="The five quickest wins on sealed deals, with private boards."
    )

    example = {
        "user": User.example | {"guest": False},
        "created_at": examples.WHEN,
        "banned": False,
        "ranking": Ranking.example,
        "streak": 3,
        "races": 1,
        "cleared": 1,
        "best_times": [
            {"race": examples.RACE_ID, "variant": "duchess", "at": examples.WHEN, "best_ms": 181234}
        ],
    }


class Opponent(Answer):
    user = User()
    wins = s.IntegerField(help_text="Races finished ahead of this opponent.")
    losses = s.IntegerField()
    ties = s.IntegerField()


class OpponentList(Page):
    results = Opponent(many=True)

    example = {"results": [{"user": User.example, "wins": 2, "losses": 1, "ties": 0}], "next": None}
