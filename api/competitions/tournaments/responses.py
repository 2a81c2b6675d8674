"""Response serializers for the routes of tournaments."""

from rest_framework import serializers as s

from api.accounts.responses import User
from api.common import examples
from api.common.shapes import Answer, Page
from games.competitions.tournaments import models

_Tournament = models.Tournament


class TournamentSummary(Answer):
    id = s.CharField()
    url = s.CharField(help_text="The tournament's page: the link to send.")
    name = s.CharField(allow_blank=True)
    format = s.ChoiceField(_Tournament.Format.values)
    status = s.ChoiceField(_Tournament.Status.values)
    host = s.CharField(allow_null=True, help_text="A user's id, or null for the site's own arena.")
    club = s.CharField(allow_null=True)
    public = s.BooleanField()
    bots = s.BooleanField(help_text="Whether it is for declared bots alone.")
    admission = s.ChoiceField(
        _Tournament.Admission.values,
        help_text="Whether anyone may join, its host names the entrants, or a season's table does.",
    )
    best_of = s.IntegerField()
    minutes = s.IntegerField(allow_null=True)
    ready_s = s.IntegerField()
    created_at = s.DateTimeField()
    scheduled_at = s.DateTimeField(allow_null=True)
    started_at = s.DateTimeField(allow_null=True)
    ends_at = s.DateTimeField(allow_null=True, help_text="When an arena stops pairing.")
    finished_at = s.DateTimeField(allow_null=True)

    example = {
        "id": examples.TOURNAMENT_ID,
        "url": f"http://127.0.0.1:8000/tournaments/{examples.TOURNAMENT_ID}",
        "name": "New Year cup",
        "format": "knockout",
        "status": "waiting",
        "host": examples.USER_ID,
        "club": None,
        "public": False,
        "bots": False,
        "admission": "open",
        "best_of": 3,
        "minutes": None,
        "ready_s": 180,
        "created_at": examples.WHEN,
        **dict.fromkeys(["scheduled_at", "started_at", "ends_at", "finished_at"]),
    }


class TournamentList(Page):
    results = TournamentSummary(many=True)

    example = {"results": [TournamentSummary.example], "next": None}


class Match(Answer):
    round = s.IntegerField(help_text="From 1. In an arena, it counts the times that it has paired.")
    position = s.IntegerField(help_text="From 1, from the top of the bracket.")
    players = s.ListField(child=s.CharField(), help_text="User ids. A bye has one.")
    races = s.ListField(child=s.CharField(), help_text="The last may be waiting or under way.")
    wins = s.ListField(child=s.IntegerField(), help_text="The races won by each of `players`.")
    winner = s.CharField(allow_null=True)
    outcome = s.ChoiceField(models.Match.Outcome.values, allow_null=True)


class TournamentStanding(Answer):
    place = s.IntegerField(help_text="By points, then by cards.")
    user = User()
    points = s.IntegerField(help_text="In a knockout, one for each round survived.")
    cards = s.IntegerField(help_text="In an arena, the sum of `best` over their races.")
    streak = s.IntegerField(help_text="In an arena, their wins in a row.")
    paused = s.BooleanField()


class Tournament(TournamentSummary):
    players = s.IntegerField(help_text="How many are in its table.")
    entrants = User(many=True, help_text="A knockout's, best seed first.")
    matches = Match(many=True, help_text="Those whose players are known. An arena's latest 1,000.")
    standings = TournamentStanding(many=True)

    example = TournamentSummary.example | {
        "players": 1,
        "entrants": [User.example],
        "matches": [],
        "standings": [
            {
                "place": 1,
                "user": User.example,
                "points": 0,
                "cards": 0,
                "streak": 0,
                "paused": False,
            }
        ],
    }


class OwnEntry(Answer):
    tournament = s.CharField()
    status = s.ChoiceField(_Tournament.Status.values, help_text="The tournament's.")
    state = s.ChoiceField(["none", "waiting", "paired", "paused", "out", "left", "removed"])
    race = s.CharField(allow_null=True, help_text="Your race that is waiting or under way.")
    ready_by = s.DateTimeField(allow_null=True, help_text="While that race is waiting.")
    opponent = User(allow_null=True)
    match = Match(allow_null=True, help_text="Your latest in a knockout.")
    place = s.IntegerField(allow_null=True)
    points = s.IntegerField()
    streak = s.IntegerField()
    may_manage = s.BooleanField(help_text="Whether you have its host's powers.")

    example = {
        "tournament": examples.TOURNAMENT_ID,
        "status": "running",
        "state": "paired",
        "race": examples.RACE_ID,
        "ready_by": examples.WHEN,
        "opponent": User.example,
        "match": None,
        "place": 3,
        "points": 4,
        "streak": 2,
        "may_manage": False,
    }


class ExportedEntry(Answer):
    tournament = s.CharField()
    status = s.ChoiceField(models.Entry.Status.values)
    seed = s.IntegerField(allow_null=True)
    points = s.IntegerField()
