"""The fields that this mode adds to the shared serializers."""

from rest_framework import serializers as s

from api.accounts.responses import User
from api.common import examples
from api.races.responses import Race

Race.extend(
    {"is_rematch": False, "rematch": None, "wins": {examples.USER_ID: 0}, "earlier_players": []},
    is_rematch=s.BooleanField(help_text="A rematch is never rated."),
    rematch=s.CharField(allow_null=True, help_text="The new race's id, once one is offered."),
    wins=s.DictField(
        child=s.IntegerField(), help_text="By user id: the running score over rematches."
    ),
    earlier_players=User(many=True, help_text="Those in `wins` who have no seat here."),
)
