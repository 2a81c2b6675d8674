"""What the routes of analyses and hints give."""

from rest_framework import serializers as s

from api.accounts.responses import User
from api.common.shapes import Answer


class TurningPoint(Answer):
    user = User()
    winnable_until = s.IntegerField(
        allow_null=True,
        help_text="The last standing move after which a win is proved; 0 for the deal.",
    )
    lost_at = s.IntegerField(allow_null=True, help_text="The first after which a loss is proved.")
    ended_winnable = s.BooleanField(
        allow_null=True, help_text="Of the last position. Null: not sure."
    )


class Analysis(Answer):
    seed = s.CharField()
    winnable = s.BooleanField(allow_null=True, help_text="With the stock in sight. Null: not sure.")
    line = s.ListField(child=s.CharField(), allow_null=True, help_text="Moves that win.")
    bases = s.DictField(child=s.ChoiceField(["win", "loss", "unknown"]), help_text="By fan.")
    base_cards = s.DictField(child=s.CharField())
    blind_wins = s.DictField(
        child=s.FloatField(), help_text="By fan: the win rate of a player who cannot see the stock."
    )
    blind_win_rate = s.FloatField(help_text="The same, with the base chosen at random.")
    players = TurningPoint(many=True)

    example = {
        "seed": "winter",
        "winnable": True,
        "line": ["r3-f", "r1-t2"],
        "bases": {"r3": "win"},
        "base_cards": {"r3": "JH"},
        "blind_wins": {"r3": 0.4},
        "blind_win_rate": 0.2,
        "players": [
            {"user": User.example, "winnable_until": 40, "lost_at": 41, "ended_winnable": False}
        ],
    }


class Pending(Answer):
    status = s.ChoiceField(["pending"])


class Hint(Answer):
    seq = s.IntegerField(help_text="Of the Game that it is for.")
    winnable = s.BooleanField(allow_null=True, help_text="Null: not sure.")
    move = s.CharField(allow_null=True, help_text="Null unless a win was found.")

    example = {"seq": 1, "winnable": True, "move": "r1-t2"}
