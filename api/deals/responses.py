"""Response serializers for the routes of deals."""

from rest_framework import serializers as s

from api.common import examples
from api.common.shapes import Answer, card_list, pile_list
from games.engine import seeds
from games.engine.variants import VARIANTS
from games.engine.views import layout_view
from games.models.deals import Difficulty


class Layout(Answer):
    reserve = pile_list()
    tableau = pile_list()
    stock = card_list(help_text="First drawn first.")
    foundation = card_list(required=False, help_text="Demon's base card.")


class Deal(Answer):
    id = s.CharField()
    variant = s.ChoiceField(list(VARIANTS))
    sealed = s.BooleanField()
    commitment = s.CharField(help_text="The hex SHA-256 of `duchess-race/1:VARIANT:SEED`.")
    seed = s.CharField(
        allow_null=True, help_text="Null while sealed, and in a race until it starts."
    )
    winnable = s.BooleanField(allow_null=True, help_text="True if it was asked to be, else null.")
    difficulty = s.ChoiceField(
        Difficulty.values, allow_null=True, help_text="If one was asked for."
    )
    layout = Layout(allow_null=True)

    example = {
        "id": "d5xq2rkw7hn3czt6jmv4ysba",
        "variant": "duchess",
        "sealed": False,
        "commitment": seeds.commitment("duchess", "winter"),
        "seed": "winter",
        "winnable": None,
        "difficulty": None,
        "layout": layout_view(examples.GAME.opening),
    }
