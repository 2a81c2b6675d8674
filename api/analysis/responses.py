"""Response serializers for the routes of analyses and hints."""

from rest_framework import serializers as s

from api.accounts.responses import User
from api.common.shapes import Answer, pair_list


class Swing(Answer):
    seq = s.IntegerField(help_text="The move's number.")
    before = s.IntegerField(help_text="The chance of winning, in %.")
    after = s.IntegerField()

    example = {"seq": 20, "before": 48, "after": 23}


class Mistake(Swing):
    move = s.CharField()
    better = s.CharField(help_text="The move that would have kept the chance at `before`.")
    options = s.DictField(child=s.IntegerField(), help_text="The chance after each legal move.")

    example = {"seq": 14, "move": "w-t2", "better": "r3-t2", "before": 62, "after": 35}
    example |= {"options": {"draw": 50, "r3-t2": 62, "w-t2": 35}}


class ExcusedMove(Swing):
    reason = s.ChoiceField(
        ["hint", "copied"],
        help_text="A hint named it, or a practice game copied it from another game.",
    )

    example = {"seq": 1, "before": 81, "after": 55, "reason": "hint"}


class Review(Answer):
    chances = pair_list(
        "integer",
        "integer",
        help_text="Each a `seq`, and a strong player's chance of winning from then on, in %. It "
        "goes by the cards that the player had turned.",
    )
    mistakes = Mistake(
        many=True, help_text="Up to three that cost 10 points or more, the costliest first."
    )
    worst_luck = Swing(
        allow_null=True, help_text="The move whose newly turned card cost most, if 10 or more."
    )
    excused = ExcusedMove(
        many=True,
        help_text="Moves that cost 10 points or more but were not the player's own choice, the "
        "costliest first.",
    )
    went_back_at = s.IntegerField(
        allow_null=True,
        help_text="The undo or restart that left the attempt that set the score, which is the one "
        "reviewed. Null if the game ended in that attempt.",
    )
    unreviewed = pair_list(
        "integer",
        "integer",
        help_text="The first and last `seq` of each run of moves that `chances` says nothing of: "
        "those taken back, and those of other attempts.",
    )

    example = {"chances": [[0, 31], [1, 18]], "mistakes": [Mistake.example]}
    example |= {"worst_luck": Swing.example, "excused": []}
    example |= {"went_back_at": None, "unreviewed": [[5, 6]]}


class TurningPoint(Review):
    user = User()
    winnable_until = s.IntegerField(
        allow_null=True,
        help_text="The last standing move after which a win is proved; 0 for the deal.",
    )
    lost_at = s.IntegerField(allow_null=True, help_text="The first after which a loss is proved.")
    ended_winnable = s.BooleanField(
        allow_null=True,
        help_text="Whether the last reviewed position can be won, or null if unknown.",
    )
    losing_move = s.IntegerField(
        allow_null=True, help_text="`lost_at`, if a win is proved just before it."
    )
    winning_move = s.CharField(
        allow_null=True, help_text="The first move of a win from `winnable_until`."
    )

    example = Review.example | {
        "user": User.example,
        "winnable_until": 40,
        "lost_at": 41,
        "ended_winnable": False,
        "losing_move": 41,
        "winning_move": "draw",
    }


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
        "players": [TurningPoint.example],
    }


class Pending(Answer):
    status = s.ChoiceField(["pending"])
    reviews = Review(many=True, help_text="The reviews that are done, in the order of players.")


class Hint(Answer):
    seq = s.IntegerField(help_text="The `seq` of the Game that the hint is for.")
    winnable = s.BooleanField(allow_null=True, help_text="Null: not sure.")
    move = s.CharField(allow_null=True, help_text="Null unless a win was found.")

    example = {"seq": 1, "winnable": True, "move": "r1-t2"}
