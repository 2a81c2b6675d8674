"""Request serializers for the routes of tournaments."""

from django.utils.translation import gettext, gettext_lazy
from rest_framework import serializers

from api.common.fields import Flag, Moment, OneOf, Text, Whole
from api.common.shapes import Body
from api.races.requests import SealedRaceOptions, reject_fields
from games.competitions.tournaments.models import Tournament
from games.engine.views import Json

_MAX_SEEDS = Tournament.MAX_ENTRANTS["knockout"]


def races_in_a_match(help_text: str) -> Whole:
    def check(races: int) -> None:
        if races not in Tournament.BEST_OF:
            choices = ", ".join(map(str, Tournament.BEST_OF))
            raise serializers.ValidationError(
                gettext("Must be one of %(choices)s.") % {"choices": choices}
            )

    return Whole(default=1, validators=[check], help_text=f"1, 3 or 5: {help_text}")


def _entrants(help_text: str) -> serializers.ListField:
    return serializers.ListField(
        child=Text(), max_length=_MAX_SEEDS, required=False, allow_null=True, help_text=help_text
    )


class NewTournament(SealedRaceOptions):
    why_sealed = gettext_lazy("Each race has a new sealed deal.")
    play = seats = None  # type: ignore[assignment]

    format = OneOf(Tournament.Format.values)
    name = Text(required=False, allow_null=True, help_text="Up to 60 characters.")
    club = Text(required=False, allow_null=True, help_text="The id of a club that you organise.")
    public = Flag(default=False, help_text="Whether it is listed. A club's follows the club.")
    bots = Flag(default=False, help_text="Whether an arena is for declared bots alone.")
    scheduled_at = Moment(
        required=False,
        allow_null=True,
        help_text=f"Its start, with a zone, within {Tournament.MAX_DAYS_AHEAD} days.",
    )
    ready_s = Whole(
        min_value=1,
        max_value=86400,
        required=False,
        help_text="How long to be ready for a race: by default 180 in a knockout, 30 in an arena.",
    )
    best_of = races_in_a_match(help_text="the races of a knockout's match.")
    entrants = _entrants(
        help_text="A knockout's user ids, best seed first. Nobody else can then join."
    )
    season = Text(
        required=False, allow_null=True, help_text="Take a knockout's entrants from this table."
    )
    top = Whole(min_value=2, max_value=_MAX_SEEDS, default=8, help_text="How many, with `season`.")
    minutes = Whole(
        min_value=1,
        max_value=Tournament.MAX_MINUTES,
        required=False,
        allow_null=True,
        help_text="An arena's length.",
    )

    example = {"format": "knockout", "name": "New Year cup", "best_of": 3}

    def validate(self, attrs: Json) -> Json:
        if attrs["format"] == Tournament.Format.KNOCKOUT:
            reject_fields(attrs, ["minutes", "bots"], gettext("Only an arena takes this."))
        else:
            given = attrs | {"best_of": attrs["best_of"] > 1}
            reject_fields(
                given, ["entrants", "season", "best_of"], gettext("Only a knockout takes this.")
            )
            if not attrs.get("minutes"):
                raise serializers.ValidationError({"minutes": gettext("An arena needs a length.")})
        if attrs.get("season") is not None:
            reject_fields(attrs, ["entrants"], gettext("The season’s table gives the entrants."))
        if attrs.get("entrants") is not None and len(attrs["entrants"]) < 2:
            problem = gettext("A knockout needs at least two players.")
            raise serializers.ValidationError({"entrants": problem})
        return super().validate(attrs)


class TournamentChange(Body):
    name = Text(required=False, help_text="Up to 60 characters.")
    scheduled_at = Moment(
        required=False,
        help_text=f"Its start, with a zone, within {Tournament.MAX_DAYS_AHEAD} days.",
    )
    entrants = _entrants(help_text="All of a knockout's entrants, best seed first.")

    example = {"name": "Spring cup"}
