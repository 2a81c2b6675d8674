"""Request serializers for the routes of deals."""

from django.utils.translation import gettext
from rest_framework import serializers

from api.common.fields import Flag, OneOf, Seed
from api.common.shapes import Body
from games.engine.variants import VARIANTS
from games.engine.views import Json
from games.models.deals import Difficulty


class NewDeal(Body):
    variant = OneOf(VARIANTS, required=False)
    seed = Seed(required=False, allow_null=True, help_text="Without one, the deal is sealed.")
    winnable = Flag(required=False, help_text="Ask for a sealed deal that the solver has won.")
    difficulty = OneOf(
        Difficulty.values, required=False, allow_null=True, help_text="Implies `winnable`."
    )

    example = {"variant": "duchess", "seed": "winter"}

    def validate(self, attrs: Json) -> Json:
        is_given = attrs.get("seed") is not None or attrs.get("deal") is not None
        for name in ("winnable", "difficulty"):
            if attrs.get(name) and is_given:
                raise serializers.ValidationError(
                    {name: gettext("Only a new sealed deal can be chosen for this.")}
                )
        return attrs


DEAL_FIELDS = ("variant", "seed", "winnable", "difficulty")
