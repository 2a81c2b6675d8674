"""Request serializers for the routes of seasons."""

from django.utils.translation import gettext_lazy

from api.common.fields import Flag, LocalTime, Text, Whole
from api.common.shapes import Body
from api.competitions.tournaments.requests import races_in_a_match
from api.races.requests import SealedRaceOptions, race_option
from games.competitions.seasons.models import Season
from games.competitions.tournaments.models import Tournament
from games.models import Race
from games.modes.series.models import Series


def _nights_that_count() -> Whole:
    return Whole(
        min_value=1,
        max_value=Season.MAX_NIGHTS,
        required=False,
        allow_null=True,
        help_text="How many of each member's nights count. If null, all do.",
    )


class NewSeason(SealedRaceOptions):
    why_sealed = gettext_lazy("Each round has a new sealed deal.")
    play = public = None  # type: ignore[assignment]

    name = Text(required=False, allow_null=True, help_text="Up to 60 characters.")
    first_at = LocalTime(help_text="The first night, on the club's clocks. The rest keep its hour.")
    nights = Whole(min_value=1, max_value=Season.MAX_NIGHTS)
    every_weeks = Whole(min_value=1, max_value=Season.MAX_WEEKS_APART, default=1)
    best_of = _nights_that_count()
    rounds = Whole(min_value=1, max_value=Series.MAX_ROUNDS, help_text="In each night.")
    break_s = Whole(
        min_value=1,
        max_value=3600,
        default=120,
        allow_null=True,
        help_text="The next round starts after this long, or once all are ready. If null, an "
        "organiser starts it.",
    )
    final_size = Whole(
        min_value=2,
        max_value=Tournament.MAX_ENTRANTS["knockout"],
        required=False,
        allow_null=True,
        help_text="Plan a knockout for this many from the top of the table, after the last night.",
    )
    final_best_of = races_in_a_match(help_text="the races of each match in the final.")
    seats = race_option("seats", "How many can play in one night.", Race.LIMITS["seats"][1])
    grace_s = race_option("grace_s", "The time left after the first win, within the limit.", 3600)
    idle_s = race_option("idle_s", "Once a game has ended, how long it waits for a move.", 300)

    example = {"name": "Spring", "first_at": "2027-03-09T19:00", "nights": 10, "rounds": 4}


class SeasonChange(Body):
    name = Text(required=False, help_text="Up to 60 characters.")
    best_of = _nights_that_count()

    example = {"best_of": 8}


class NightChange(Body):
    at = LocalTime(required=False, help_text="A new time on the club's clocks, until it has begun.")
    cancelled = Flag(required=False, help_text="A cancelled night counts for nothing.")

    example = {"at": "2027-03-17T19:30"}
