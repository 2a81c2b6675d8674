"""Response serializers for a player's progress."""

from rest_framework import serializers as s

from api.common.shapes import Answer
from api.profiles.responses import BestTime
from games.engine.habits import Habit


class ClearCount(Answer):
    games = s.IntegerField()
    cleared = s.IntegerField()


class ProgressWeek(ClearCount):
    start = s.DateField(help_text="A Monday, by UTC.")
    median_ms = s.IntegerField(
        allow_null=True, help_text="Of timed wins at Duchess on sealed deals."
    )
    points_per_game = s.FloatField(
        allow_null=True, help_text="The points of win chance that mistakes cost, in studied games."
    )
    by_difficulty = s.DictField(child=ClearCount(), help_text="Of the studied games.")


class Rung(Answer):
    level = s.IntegerField()
    rating = s.IntegerField(help_text="The house bot's, which never changes.")
    races = s.IntegerField()
    wins = s.IntegerField()


class Ladder(Answer):
    rating = s.IntegerField(allow_null=True, help_text="Your practice rating, once you have raced.")
    provisional = s.BooleanField()
    next = s.IntegerField(allow_null=True, help_text="The level to beat next, or null at the top.")
    rungs = Rung(many=True)


class HabitCost(Answer):
    habit = s.ChoiceField([each.value for each in Habit])
    games = s.IntegerField(help_text="How many of the studied games it cost points in.")
    points_per_game = s.FloatField()


class Study(Answer):
    race = s.CharField()
    difficulty = s.CharField()
    points = s.DictField(child=s.IntegerField(), help_text="What its mistakes cost, by habit.")


class PlayerProgress(Answer):
    weeks = ProgressWeek(
        many=True, help_text="The last 26 in which you played, or all in an export. Oldest first."
    )
    bests = BestTime(many=True, help_text="As on your profile.")
    ladder = Ladder()
    puzzle_rating = s.IntegerField(allow_null=True)
    habits = HabitCost(many=True, help_text="The costliest first. Empty below 10 studied games.")
    games_studied = s.IntegerField(help_text="How many games `habits` is from: 30 at most.")
    games_to_study = s.IntegerField(help_text="How many are waiting for the solver.")

    example = {
        "weeks": [],
        "bests": [],
        "ladder": {
            "rating": None,
            "provisional": True,
            "next": 1,
            "rungs": [{"level": 1, "rating": 1160, "races": 0, "wins": 0}],
        },
        "puzzle_rating": None,
        "habits": [],
        "games_studied": 0,
        "games_to_study": 0,
    }
