"""The fields that this mode adds to the shared serializers."""

from rest_framework import serializers as s

from api.common.shapes import Answer
from api.races.requests import GameChoice, NewRace
from api.races.responses import Terms
from games.modes.ghost.services import create_ghost_race


class GhostSource(Answer):
    race = s.CharField()
    user = s.CharField()


Terms.extend(
    ghost=GhostSource(required=False, allow_null=True, help_text="The game that it is against.")
)
NewRace.add_source(
    "ghost",
    GameChoice(
        required=False,
        allow_null=True,
        help_text="Makes it a solo race against that game, by default under the same `undo` and "
        "`time_limit_s`.",
    ),
    create_ghost_race,
)
