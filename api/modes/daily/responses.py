"""Response serializers for the routes of the daily deal."""

from rest_framework import serializers as s

from api.accounts.responses import User
from api.analysis.responses import Review
from api.common import examples
from api.common.shapes import Answer, Page
from api.races.responses import Board, Boards, Result, held_field


class DailyResult(Result):
    place = s.IntegerField(allow_null=True, help_text="In the table. Null if not listed there.")
    race = s.CharField()


class OwnDailyResult(DailyResult):
    held = held_field()
    share = s.CharField(allow_null=True, help_text="Once finished: text that gives away no card.")


class Par(Answer):
    level = s.IntegerField(help_text="The house bot's.")
    status = s.ChoiceField(["won", "stopped"])
    best = s.IntegerField()
    best_ms = s.IntegerField(help_text="At the bot's average pace.")


class CalendarDay(Answer):
    day = s.DateField()
    mine = DailyResult(allow_null=True, help_text="Your game of that day's deal, with no `place`.")
    late = s.BooleanField(help_text="Whether that game was a late try.")

    example = {"day": "2026-01-01", "mine": None, "late": False}


class DailyCalendar(Page):
    results = CalendarDay(many=True)

    example = {"results": [CalendarDay.example], "next": None}


class DailyReview(Review):
    moves = s.ListField(child=s.CharField())
    boards = Board(many=True, help_text="As you saw them: at the deal, and after each move.")

    example = Review.example | {"moves": [], "boards": Boards.example["boards"]}


class Daily(Page):
    day = s.DateField()
    ends_at = s.DateTimeField(help_text="The last moment to start.")
    sealed = s.BooleanField(help_text="While it is, replays and analyses are `not_finished`.")
    par = Par(many=True, allow_null=True, help_text="Null until the bots have played the deal.")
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
        "par": [{"level": 1, "status": "stopped", "best": 12, "best_ms": 151200}],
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
