"""Request serializers for the routes of contests."""

from django.utils.translation import gettext, gettext_lazy

from api.common.fields import Flag, Moment, Text
from api.races.requests import SealedRaceOptions, reject_fields
from games.engine.views import Json
from games.modes.contest.models import Contest


class NewContest(SealedRaceOptions):
    why_sealed = gettext_lazy("A contest has a new sealed deal.")

    closes_at = Moment(
        help_text=f"Within {Contest.MAX_DAYS_AHEAD} days, with a zone. No game begins after it."
    )
    name = Text(required=False, allow_null=True, help_text="Up to 60 characters.")
    play = Flag(default=False, help_text="Keep one of the seats for yourself.")

    example = {"closes_at": "2026-01-04T20:00:00+01:00", "name": "By Sunday", "play": True}

    def validate(self, attrs: Json) -> Json:
        reject_fields(attrs, ["open_boards"], gettext("Later players would see the cards."))
        return super().validate(attrs)
