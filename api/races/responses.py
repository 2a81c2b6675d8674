"""Response serializers for the routes of races."""

from typing import Any

from django.utils import translation
from rest_framework import serializers as s

from api.accounts.responses import User
from api.common import examples
from api.common.shapes import Answer, Page, card_list, pair_list, pile_list
from api.deals.responses import Deal
from games import models
from games.engine import caveats
from games.engine.game import UndoRule
from games.engine.views import game_view
from games.words.caveats import describe_caveats


class Result(Answer):
    user = User()
    status = s.ChoiceField(models.Game.Status.values)
    best = s.IntegerField(help_text="The most cards that have been on the foundations.")
    best_ms = s.IntegerField(help_text="When `best` was first reached, from the start.")
    place = s.IntegerField(allow_null=True, help_text="Null until the race finishes.")

    example = {"user": User.example, "status": "playing", "best": 1, "best_ms": 1203, "place": None}


def held_field() -> Any:
    return s.ChoiceField(
        models.Game.Held.values,
        allow_null=True,
        help_text="Once the race has finished: why this result is out of ratings and tables.",
    )


class Player(Result):
    held = held_field()
    ready = s.BooleanField()
    seq = s.IntegerField(help_text="The number of moves accepted.")
    score = s.IntegerField(help_text="Cards on the foundations now.")
    cards_out = s.IntegerField(
        help_text="Cards that are in neither the reserve, the stock nor the waste. 0 in the lobby."
    )
    reserve_left = s.IntegerField(
        help_text="Cards in the fans, or Demon's reserve. 0 in the lobby."
    )

    example = Result.example | {"ready": True, "seq": 1, "score": 1}
    example |= {"cards_out": 5, "reserve_left": 11, "pass": 1, "held": None}

    def get_fields(self) -> dict[str, s.Field[Any, Any, Any, Any]]:
        """Add `pass`, which is a Python keyword and so cannot be declared above."""
        return super().get_fields() | {
            "pass": s.IntegerField(help_text="Through the stock, from 1.")
        }


class Timeline(Answer):
    ended_ms = s.IntegerField(help_text="When its game ended.")
    progress = pair_list(
        "integer", "integer", help_text="Each a time in ms, and the score from then on."
    )
    counts = s.ListField(
        child=s.ListField(child=s.IntegerField()),
        help_text="Each a time in ms, and `cards_out`, `reserve_left` and `pass` from then on.",
    )

    example = {"ended_ms": 2400, "progress": [[0, 0], [1203, 1]]}
    example |= {"counts": [[0, 4, 12, 1], [1203, 5, 11, 1]]}


class RatingChange(Answer):
    user = s.CharField(help_text="A player's id.")
    before = s.IntegerField()
    after = s.IntegerField()


class Caveat(Answer):
    code = s.ChoiceField(caveats.CODES)
    label = s.CharField(help_text="A few words to show beside it.")  # type: ignore[assignment]
    detail = s.CharField(help_text="The same in a sentence.")


def caveat_list() -> Any:
    return Caveat(many=True, help_text="What qualifies the result. Show them wherever you show it.")


class Options(Answer):
    countdown_s = s.IntegerField()
    time_limit_s = s.IntegerField()
    grace_s = s.IntegerField()
    idle_s = s.IntegerField()
    undo = s.ChoiceField([rule.value for rule in UndoRule])
    public = s.BooleanField()
    open_boards = s.BooleanField()

    example = {"countdown_s": 3, "time_limit_s": 900, "grace_s": 60, "idle_s": 120}
    example |= {"undo": "full", "public": False, "open_boards": False}


class Terms(Answer):
    hinted = s.BooleanField(required=False, help_text="Present if its one player took a hint.")
    interrupted = s.BooleanField(
        required=False, help_text="Present if the site was down while it was under way."
    )
    restored = s.BooleanField(
        required=False, help_text="Present if a backup's deal may have been revealed before it."
    )
    open_boards = s.BooleanField(required=False, help_text="Spectators could see the cards.")
    time_limit_s = s.IntegerField()
    grace_s = s.IntegerField()
    undo = s.ChoiceField([rule.value for rule in UndoRule])
    sealed = s.BooleanField(help_text="Whether the deal was sealed when the race was made.")
    rated = s.BooleanField()
    starts_at = s.DateTimeField(allow_null=True)
    ended_ms = s.IntegerField(allow_null=True, help_text="From the start. Null until the finish.")

    example = {
        "time_limit_s": 900,
        "grace_s": 60,
        "undo": "full",
        "sealed": False,
        "rated": False,
        "starts_at": examples.WHEN,
        "ended_ms": None,
    }


with translation.override("en"):  # this module may first be imported during any request
    _CAVEATS_OF_EXAMPLE = describe_caveats(caveats.caveats(Terms.example))


class Race(Terms):
    id = s.CharField()
    url = s.CharField(help_text="The race's page: the link to send to a friend.")
    kind = s.CharField(
        help_text="standard, quick, challenge, rematch, series, daily, late_daily, contest, ghost, "
        "practice or untimed. More may be added."
    )
    status = s.ChoiceField(models.Race.Status.values)
    version = s.IntegerField(help_text="Rises with each change but an ordinary move.")
    host = s.CharField(help_text="A user's id.")
    deal = Deal()
    seats = s.IntegerField()
    countdown_s = s.IntegerField()
    idle_s = s.IntegerField()
    public = s.BooleanField()
    removed = s.ListField(
        child=s.CharField(), help_text="Ids of those removed by the host, or by a ban."
    )
    caveats = caveat_list()
    held_for = s.ListField(
        child=s.CharField(), help_text="The ids of invited players whose seats are kept."
    )
    rating_changes = RatingChange(many=True, help_text="Empty unless it finished and counted.")
    created_at = s.DateTimeField()
    scheduled_at = s.DateTimeField(
        allow_null=True, help_text="When its countdown begins, with whoever is ready."
    )
    expires_at = s.DateTimeField(allow_null=True, help_text="While waiting: when it is cancelled.")
    paused_ms = s.IntegerField(
        help_text="The time since `starts_at` that its clock has not counted, as in an outage. "
        "It is negative if the server's date has been set back."
    )
    paused = s.BooleanField(
        help_text="After an outage, a solo race's clock stands still until the next move."
    )
    ends_at = s.DateTimeField(
        allow_null=True,
        help_text="The deadline. A win may bring it forward, and an outage puts it off.",
    )
    idle_ends_at = s.DateTimeField(
        allow_null=True,
        help_text="Once a person's game has ended: when the race ends if nobody moves. Each move "
        "puts it off until `idle_s` later, with no new `version`.",
    )
    only_bots_left = s.BooleanField(help_text="Only house bots are playing, so `finish` can skip.")
    may_watch = s.ListField(
        child=s.CharField(),
        help_text="In a race of two: the id of a player whose game has ended, and who may now see "
        "the other's board.",
    )
    server_time = s.DateTimeField()
    players = Player(many=True, help_text="In order of joining.")

    example = {
        "id": examples.RACE_ID,
        "url": f"http://127.0.0.1:8000/races/{examples.RACE_ID}",
        "kind": "standard",
        "status": "running",
        "version": 4,
        "host": examples.USER_ID,
        "deal": Deal.example,
        "seats": 1,
        "countdown_s": 3,
        "idle_s": 120,
        "public": False,
        "created_at": examples.WHEN,
        "ends_at": "2026-01-01T12:15:00.000Z",
        "paused_ms": 0,
        "paused": False,
        "server_time": examples.WHEN,
        "players": [Player.example],
        "scheduled_at": None,
        "held_for": [],
        "rating_changes": [],
        "expires_at": None,
        **Terms.example,
        "removed": [],
        "caveats": _CAVEATS_OF_EXAMPLE,
        "idle_ends_at": None,
        "only_bots_left": False,
        "may_watch": [],
    }


class Board(Answer):
    base = s.CharField(allow_null=True, help_text="A rank. Null until it is chosen.")
    reserve = pile_list(
        "Four fans; in Demon one pile, with null for each hidden card.", hidden=True
    )
    tableau = pile_list()
    foundations = pile_list("Four piles, in the order that they were started.")
    waste = card_list(help_text="The top three at most, top last.")
    waste_count = s.IntegerField()
    stock_count = s.IntegerField()
    redeals_left = s.IntegerField(allow_null=True, help_text="Null in Demon, which has no limit.")


class Game(Answer):
    seq = s.IntegerField(help_text="The number of moves accepted. Your next is one more.")
    status = s.ChoiceField(models.Game.Status.values)
    legal = s.ListField(child=s.CharField(), help_text="Board moves: not undo, restart or stop.")
    sweep = s.ListField(child=s.CharField(), help_text="Foundation moves that can go in a row.")
    can_undo = s.BooleanField()
    can_restart = s.BooleanField()
    board = Board()

    example = game_view(examples.GAME)


class OpenBoard(Answer):
    user = s.CharField(help_text="A player's id.")
    seq = s.IntegerField()
    board = Board()

    example = {"user": examples.USER_ID, "seq": 1, "board": game_view(examples.GAME)["board"]}


class Boards(Answer):
    boards = Board(many=True, help_text="At the deal, and after each move.")

    example = {"boards": [game_view(examples.GAME)["board"]]}


class RaceList(Page):
    results = Race(many=True)

    example = {"results": [Race.example], "next": None}
