"""Request serializers for the routes of challenges."""

from django.utils.translation import gettext
from rest_framework import serializers

from api.common import examples
from api.common.fields import Flag, OneOf, Text
from api.races.requests import RaceOptions, other_deal_fields, reject_fields
from games.engine.game import UndoRule
from games.engine.views import Json


class NewChallenge(RaceOptions):
    play = seats = None  # type: ignore[assignment]
    to = Text(help_text="A user's id.")
    rated = Flag(
        default=False, help_text="Between two accounts. It is public and sealed, with safe undo."
    )
    undo = OneOf(UndoRule, required=False, help_text="`full`, or if rated `safe`.")

    example = {"to": examples.OTHER_USER_ID, "rated": False}

    def validate(self, attrs: Json) -> Json:
        reject_fields(
            self.initial_data,
            other_deal_fields(),
            gettext("A challenge has a new deal, or a seed."),
        )
        reject_fields(
            self.initial_data, ["scheduled_at"], gettext("A challenge is for now. Schedule a race.")
        )
        if attrs["rated"]:
            reject_fields(attrs, ["seed", "open_boards"], gettext("A rated race has hidden cards."))
            if attrs.setdefault("undo", "safe") != "safe":
                raise serializers.ValidationError({"undo": gettext("A rated race has safe undo.")})
            attrs["public"] = True  # its result changes the public leaderboard
        attrs.setdefault("undo", "full")
        return super().validate(attrs)

    @classmethod
    def ignored_in(cls, data: Json) -> list[str]:
        is_overruled = data.get("rated") and data.get("public") is False
        return super().ignored_in(data) + (["public"] if is_overruled else [])
