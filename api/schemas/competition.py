"""The shape of the answers about quick matches, ghosts, the daily deal, series and profiles."""

from rest_framework import serializers as s

from api.races.responses import (
    RACE_STATUSES,
    VARIANT_NAMES,
    Object,
    Page,
    Ranking,
    Result,
    SeriesName,
    User,
    caveat_list,
)
from games import models

SERIES_STATUSES = models.Series.Status.values


class Pairing(Object):
    race = s.CharField(allow_null=True, help_text="Your race's id. Null while you have none.")
    sits_out_s = s.IntegerField(
        required=False, help_text="After you call off or miss a match: until you are paired again."
    )


class Leaderboard(Page):
    results = Ranking(many=True)


class Ghost(Result):
    race = s.CharField(help_text="The id of the race that it was played in.")
    practice = s.BooleanField(help_text="Whether its first moves were copied, at time 0.")
    caveats = caveat_list()


class GhostList(Page):
    results = Ghost(many=True)


class GhostRun(Ghost):
    ended_ms = s.IntegerField(help_text="When its game ended.")
    progress = s.ListField(
        child=s.ListField(child=s.IntegerField(), min_length=2, max_length=2),
        help_text="Each a time in ms, and the score from then on.",
    )


class DailyResult(Result):
    place = s.IntegerField(allow_null=True, help_text="In the table. Null if not listed there.")
    race = s.CharField()


class OwnDailyResult(DailyResult):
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
    results = DailyResult(many=True, help_text="Accounts only, best first.")


class Round(Object):
    race = s.CharField()
    number = s.IntegerField(help_text="From 1. A void round's number is used again.")
    status = s.ChoiceField(RACE_STATUSES)
    void = s.BooleanField()


class RoundResult(Object):
    place = s.IntegerField()
    points = s.IntegerField(help_text="One for each player who finished behind, or was absent.")
    best = s.IntegerField()


class Standing(Object):
    place = s.IntegerField(help_text="By points, then by cards.")
    user = User()
    playing = s.BooleanField(help_text="False once they have left.")
    points = s.IntegerField()
    cards = s.IntegerField(help_text="The sum of `best` over the rounds.")
    results = s.DictField(child=RoundResult(), help_text="By race id, for the rounds that count.")


class Series(SeriesName):
    url = s.CharField(help_text="The series' page: the one link to send.")
    host = s.CharField(help_text="A user's id.")
    status = s.ChoiceField(SERIES_STATUSES)
    rounds = s.IntegerField()
    end_early = s.BooleanField()
    seats = s.IntegerField()
    created_at = s.DateTimeField()
    races = s.ListField(child=s.CharField(), help_text="The ids of its races so far.")
    schedule = Round(many=True, help_text="One for each of `races`.")
    standings = Standing(many=True)
    asking = User(many=True, help_text="Latecomers who wait for the host to admit them.")
    removed = User(many=True, help_text="Only the host can let them back in.")


class BestTime(Object):
    race = s.CharField()
    variant = s.ChoiceField(VARIANT_NAMES)
    at = s.DateTimeField()
    best_ms = s.IntegerField()


class Profile(Object):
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


class RatingStep(Object):
    race = s.CharField()
    at = s.DateTimeField()
    before = s.IntegerField()
    after = s.IntegerField()


class RatingHistory(Page):
    results = RatingStep(many=True)


class Opponent(Object):
    user = User()
    wins = s.IntegerField(help_text="Races finished ahead of this opponent.")
    losses = s.IntegerField()
    ties = s.IntegerField()


class OpponentList(Page):
    results = Opponent(many=True)
